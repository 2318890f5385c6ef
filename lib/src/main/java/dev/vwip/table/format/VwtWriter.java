package dev.vwip.table.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Type;
import dev.vwip.schema.Type.Plain;
import dev.vwip.schema.Version;
import dev.vwip.table.payload.BitWriter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;

/** Writes a schema as a decoder table; docs/reference/table-format.md has the layout. */
public final class VwtWriter {
    /** The byte 0x89, which starts no text, and "VWT". */
    static final int MAGIC = 0x54575689;

    private static final int MAX_TABLE_BYTES = 128 << 10;
    static final int NEWEST_FORMAT = 2;
    /** A plain type's code is its place here. */
    static final List<Plain> PLAIN = List.of(
            Plain.BOOL,
            Plain.INT8,
            Plain.INT16,
            Plain.INT32,
            Plain.INT64,
            Plain.UINT8,
            Plain.UINT16,
            Plain.UINT32,
            Plain.UINT64,
            Plain.FLOAT32,
            Plain.FLOAT64,
            Plain.COLOR,
            Plain.UUID,
            Plain.BYTES,
            Plain.STRING,
            Plain.MESH,
            Plain.ANIMATION,
            Plain.SOUND,
            Plain.JSON);

    static final int RANGE = 64;
    static final int VECTOR = 65;
    static final int QUAT = 66;
    static final int ENUM = 67;
    static final int LIST = 68;
    static final int MAP = 69;
    static final int STRUCT = 70;
    static final int ENUM_WITH_FALLBACK = 71;

    static final int OWNER_ONLY = 1;
    static final int BUBBLE_WRITES = 2;

    private final BitWriter out = new BitWriter();

    private final int format;
    private final List<String> structNames = new ArrayList<>();

    private VwtWriter(int format) {
        this.format = format;
    }

    /** The oldest format that can hold a schema. */
    public static int format(Schema schema) {
        for (Property property : schema.root().allProperties()) {
            Type type = property.type().innermost();
            if (type instanceof Type.Struct
                    || property.type() instanceof Type.MapOf
                    || (type instanceof Type.Enumeration enumeration
                            && !enumeration.fallback().isEmpty())
                    || property.maxLength() > 0
                    || property.hasDefault()
                    || flags(property) != 0) {
                return 2;
            }
        }
        return 1;
    }

    private static int flags(Property property) {
        return (property.isOwnerOnly() ? OWNER_ONLY : 0)
                | (property.writer() == Property.Writer.BUBBLE ? BUBBLE_WRITES : 0);
    }

    public static byte[] write(Schema schema) {
        VwtWriter writer = new VwtWriter(format(schema));
        writer.header(schema);
        if (writer.format > 1) {
            writer.structs(schema.structs());
        }
        writer.group(schema.root());
        requireSize(writer.out.size() + Integer.BYTES);
        writer.out.write(checksum(writer.out.toBytes(), writer.out.size()), 32);
        return writer.out.toBytes();
    }

    static void requireSize(int bytes) {
        if (bytes > MAX_TABLE_BYTES) {
            throw new BadInputException("a table may have " + MAX_TABLE_BYTES + " bytes at most, not " + bytes);
        }
    }

    public static long checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return crc.getValue();
    }

    private void header(Schema schema) {
        out.write(Integer.toUnsignedLong(MAGIC), 32);
        out.write(format, 8);
        version(schema.version());
        version(schema.compatible());
        text(schema.id());
        out.varint(schema.interfaces().size());
        schema.interfaces().forEach((uri, restriction) -> {
            text(uri);
            out.write(restriction == Schema.Restriction.REQUIRED ? 1 : 0, 8);
        });
    }

    private void structs(List<Type.Struct> structs) {
        out.varint(structs.size());
        for (Type.Struct struct : structs) {
            text(struct.name());
            group(struct.root());
            structNames.add(struct.name());
        }
    }

    private void version(Version version) {
        out.write(version.major(), 8);
        out.write(version.minor(), 8);
    }

    private void group(Group group) {
        out.varint(group.properties().size());
        group.properties().forEach(this::property);
        out.varint(group.choices().size());
        for (Group.Choice choice : group.choices()) {
            out.write(choice.optional() ? 1 : 0, 8);
            out.varint(choice.arms().size());
            choice.arms().forEach(this::group);
        }
    }

    private void property(Property property) {
        out.varint(property.nid());
        text(property.name());
        text(property.semantic());
        text(property.href());
        type(property.type());
        if (format > 1) {
            byte[] defaultValue = HexFormat.of().parseHex(property.defaultHex());
            out.write(flags(property), 8);
            out.varint(property.maxLength());
            out.blob(defaultValue, 0, defaultValue.length);
        }
    }

    private void type(Type type) {
        if (type instanceof Type.Range range) {
            range(range);
        } else if (type instanceof Type.Vector vector) {
            out.write(VECTOR | vector.size() << 8, 16);
            type(vector.component());
        } else if (type instanceof Type.Quat quat) {
            out.write(QUAT | quat.bits() << 8, 16);
        } else if (type instanceof Type.Enumeration enumeration) {
            enumeration(enumeration);
        } else if (type instanceof Type.ListOf || type instanceof Type.MapOf) {
            out.write(type instanceof Type.ListOf ? LIST : MAP, 8);
            type(type.innermost());
        } else if (type instanceof Type.Struct struct) {
            out.write(STRUCT, 8);
            out.varint(structNames.indexOf(struct.name()));
        } else {
            out.write(PLAIN.indexOf((Plain) type), 8);
        }
    }

    private void enumeration(Type.Enumeration enumeration) {
        int fallback = enumeration.values().indexOf(enumeration.fallback());
        out.write(fallback < 0 ? ENUM : ENUM_WITH_FALLBACK, 8);
        out.varint(enumeration.values().size());
        enumeration.values().forEach(this::text);
        if (fallback >= 0) {
            out.varint(fallback);
        }
    }

    private void range(Type.Range range) {
        out.write(RANGE, 8);
        out.write(Double.doubleToLongBits(range.min()), 64);
        out.write(Double.doubleToLongBits(range.max()), 64);
        out.write(range.steps(), 32);
    }

    private void text(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        out.blob(utf8, 0, utf8.length);
    }
}
