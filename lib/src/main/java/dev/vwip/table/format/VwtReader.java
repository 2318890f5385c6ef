package dev.vwip.table.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import dev.vwip.schema.Property.Visibility;
import dev.vwip.schema.Property.Writer;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Schema.Restriction;
import dev.vwip.schema.Type;
import dev.vwip.schema.Version;
import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.ValueChecker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Reads a decoder table that nobody has vouched for. The model's constructors check the rules of the language. */
public final class VwtReader {
    private final byte[] bytes;
    private final BitReader in;
    private final List<Type.Struct> structs = new ArrayList<>();
    private int format;

    private VwtReader(byte[] vwt) {
        bytes = Arrays.copyOf(vwt, vwt.length + BitReader.SLACK);
        in = new BitReader(bytes, 0, vwt.length - Integer.BYTES);
    }

    public static boolean hasMagic(byte[] bytes) {
        return bytes.length >= 4 && (int) BitReader.window(Arrays.copyOf(bytes, 8), 0) == VwtWriter.MAGIC;
    }

    public static Schema read(byte[] vwt) {
        if (!hasMagic(vwt)) {
            throw new BadInputException("not a decoder table: it does not start with the .vwt signature");
        }
        VwtWriter.requireSize(vwt.length);
        if (vwt.length > 4 && (vwt[4] < 1 || vwt[4] > VwtWriter.NEWEST_FORMAT)) {
            throw new BadInputException("the table has format version " + (vwt[4] & 0xff)
                    + ", and this vwip reads only 1 and " + VwtWriter.NEWEST_FORMAT);
        }
        try {
            return new VwtReader(vwt).checked(vwt.length - Integer.BYTES);
        } catch (BadInputException e) {
            throw new BadInputException("bad decoder table: " + e.getMessage(), e);
        }
    }

    private Schema checked(int length) {
        if (BitReader.peek(bytes, length * 8, 32) != VwtWriter.checksum(bytes, length)) {
            throw new BadInputException("its checksum is wrong, so it is damaged or cut short");
        }
        in.skip(4);
        format = octet();
        Version version = version();
        Version compatible = version();
        String id = text();
        SortedMap<String, Restriction> interfaces = interfaces();
        for (int left = format > 1 ? count(Schema.MAX_PROPERTIES, "structs") : 0; left > 0; left--) {
            structs.add(new Type.Struct(text(), group(0)));
        }
        Schema schema = new Schema(id, version, compatible, interfaces, group(0));
        in.requireEnd();
        return schema;
    }

    private Version version() {
        return new Version(octet(), octet());
    }

    private SortedMap<String, Restriction> interfaces() {
        SortedMap<String, Restriction> interfaces = new TreeMap<>();
        for (int left = count(Schema.MAX_INTERFACES, "interfaces"); left > 0; left--) {
            interfaces.put(text(), octet() != 0 ? Restriction.REQUIRED : Restriction.OPTIONAL);
        }
        return interfaces;
    }

    private Group group(int depth) {
        if (depth > Schema.MAX_DEPTH) {
            throw new BadInputException("groups may nest " + Schema.MAX_DEPTH + " deep at most");
        }
        List<Property> properties = list(Schema.MAX_PROPERTIES, "properties", this::property);
        return new Group(properties, list(Schema.MAX_PROPERTIES, "choices", () -> choice(depth)));
    }

    private Choice choice(int depth) {
        return new Choice(octet() != 0, list(Schema.MAX_PROPERTIES, "arms", () -> group(depth + 1)));
    }

    private Property property() {
        int nid = in.varint();
        String name = text();
        String semantic = text();
        String href = text();
        Property property = new Property(nid, name, semantic, type(0), href);
        if (format == 1) {
            return property;
        }
        int flags = octet();
        return property.withMaxLength(in.varint())
                .withDefaultHex(HexFormat.of().formatHex(in.blob()))
                .withAccess(
                        (flags & VwtWriter.OWNER_ONLY) != 0 ? Visibility.OWNER : Visibility.ALL,
                        (flags & VwtWriter.BUBBLE_WRITES) != 0 ? Writer.BUBBLE : Writer.OWNER);
    }

    private Type type(int depth) {
        int code = octet();
        if (code < VwtWriter.PLAIN.size()) {
            return VwtWriter.PLAIN.get(code);
        }
        if (depth > 2) {
            throw new BadInputException("types nest too deeply");
        }
        return switch (code) {
            case VwtWriter.RANGE -> new Type.Range(number(), number(), in.read(32));
            case VwtWriter.VECTOR -> new Type.Vector(octet(), type(depth + 1));
            case VwtWriter.QUAT -> new Type.Quat(octet());
            case VwtWriter.ENUM, VwtWriter.ENUM_WITH_FALLBACK -> {
                List<String> values = list(Type.Enumeration.MAX_VALUES, "enum values", this::text);
                yield new Type.Enumeration(values, code == VwtWriter.ENUM ? "" : oneOf(values, "enum value"));
            }
            case VwtWriter.MAP -> new Type.MapOf(type(depth + 1));
            case VwtWriter.STRUCT -> oneOf(structs, "earlier struct");
            case VwtWriter.LIST -> new Type.ListOf(type(depth + 1));
            default -> throw new BadInputException("unknown type code " + code);
        };
    }

    private <T> List<T> list(int most, String what, Supplier<T> element) {
        List<T> list = new ArrayList<>();
        for (int left = count(most, what); left > 0; left--) {
            list.add(element.get());
        }
        return list;
    }

    private <T> T oneOf(List<T> list, String what) {
        int place = in.varint();
        if (place >= list.size()) {
            throw new BadInputException("there is no " + what + " number " + place);
        }
        return list.get(place);
    }

    private int count(int most, String what) {
        int count = in.varint();
        if (count > most) {
            throw new BadInputException("it declares " + count + " " + what + ", and the limit is " + most);
        }
        return count;
    }

    private int octet() {
        return (int) in.read(8);
    }

    private double number() {
        return Double.longBitsToDouble(in.read(64));
    }

    private String text() {
        int length = in.varint();
        int from = in.skip(length);
        ValueChecker.checkText(bytes, from, length);
        return new String(bytes, from, length, UTF_8);
    }
}
