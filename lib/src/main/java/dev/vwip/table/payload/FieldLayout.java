package dev.vwip.table.payload;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A property's place among the values of one layout, and the widths of its codes. */
public final class FieldLayout {
    /** How values are held. The kinds from {@code BYTES} on have a variable length. */
    public enum Kind {
        BOOL,
        INTEGER,
        COLOR,
        ENUM,
        FLOAT32,
        FLOAT64,
        RANGE,
        FLOATS,
        RANGES,
        ROTATION,
        UUID,
        BYTES,
        TEXT,
        URI,
        JSON,
        LIST,
        MAP,
        STRUCT
    }

    private final Property property;
    public final Layout owner;

    public final Type type;
    public final Kind kind;
    /** The property's number in the depth-first order of its table. */
    public final int index;
    /** Where its codes start in a state. A variable value has one slot, which says where its bytes are. */
    public final int slot;
    /** A fixed value is a row of unsigned codes, with these widths. A variable value has none. */
    public final int[] widths;
    /** The greatest valid code of each, unsigned. */
    public final long[] limits;
    /** The number of codes and the first limit, which hot paths reach without a load from an array. */
    public final int lanes;

    public final long limit;
    /** For a signed integer, the bits of a long that its code does not fill; else zero. */
    final int signShift;

    /** The greatest int where there is none, as for any element. */
    public final int maxLength;

    public final boolean ownerOnly;

    private final @Nullable Quantiser quantiser;
    private final @Nullable FieldLayout element;
    private final @Nullable Layout struct;
    private final byte @Nullable [] defaultValue;

    /** The type is the property's own, or that of its elements. */
    FieldLayout(Layout owner, Property property, Type type, int index, int slot, LayoutCache layouts) {
        this.owner = owner;
        this.property = property;
        this.type = type;
        this.index = index;
        this.slot = slot;
        kind = kind(type);
        limits = limits(type);
        widths = Arrays.stream(limits).mapToInt(FieldLayout::width).toArray();
        lanes = widths.length;
        limit = lanes > 0 ? limits[0] : 0;
        signShift = kind == Kind.INTEGER && isSigned() ? Long.SIZE - widths[0] : 0;
        Type scalar = type instanceof Type.Vector vector ? vector.component() : type;
        quantiser = scalar instanceof Type.Range range ? new Quantiser(range) : null;
        element = kind == Kind.LIST || kind == Kind.MAP
                ? new FieldLayout(owner, property, type.innermost(), index, 0, layouts)
                : null;
        struct = type instanceof Type.Struct definition ? layouts.of(definition) : null;
        maxLength = isElement() || property.maxLength() == 0 ? Integer.MAX_VALUE : property.maxLength();
        ownerOnly = !isElement() && property.isOwnerOnly();
        defaultValue = isElement() || !property.hasDefault() ? null : readDefault();
    }

    private byte[] readDefault() {
        try {
            BitReader in = BitReader.of(HexFormat.of().parseHex(property.defaultHex()));
            byte[] value = readValue(in);
            in.align();
            in.requireEnd();
            return value;
        } catch (BadInputException | IllegalArgumentException e) {
            throw badDefault(e);
        }
    }

    BadInputException badDefault(RuntimeException failure) {
        return new BadInputException("the default of " + this + " is bad: " + failure.getMessage(), failure);
    }

    public Property property() {
        return property;
    }

    public static int width(long limit) {
        return Long.SIZE - Long.numberOfLeadingZeros(limit | 1);
    }

    private static Kind kind(Type type) {
        if (type instanceof Type.Plain plain) {
            return kind(plain);
        } else if (type instanceof Type.Vector vector) {
            return vector.component() instanceof Type.Range ? Kind.RANGES : Kind.FLOATS;
        } else if (type instanceof Type.Quat quat) {
            return quat.bits() == Float.SIZE ? Kind.FLOATS : Kind.ROTATION;
        }
        if (type instanceof Type.ListOf || type instanceof Type.MapOf) {
            return type instanceof Type.ListOf ? Kind.LIST : Kind.MAP;
        }
        return type instanceof Type.Range ? Kind.RANGE : type instanceof Type.Enumeration ? Kind.ENUM : Kind.STRUCT;
    }

    private static Kind kind(Type.Plain plain) {
        return switch (plain) {
            case BOOL -> Kind.BOOL;
            case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64 -> Kind.INTEGER;
            case FLOAT32 -> Kind.FLOAT32;
            case FLOAT64 -> Kind.FLOAT64;
            case COLOR -> Kind.COLOR;
            case UUID -> Kind.UUID;
            case BYTES -> Kind.BYTES;
            case STRING -> Kind.TEXT;
            case MESH, ANIMATION, SOUND -> Kind.URI;
            case JSON -> Kind.JSON;
        };
    }

    private static long[] limits(Type type) {
        if (type instanceof Type.Plain plain) {
            return limits(plain);
        } else if (type instanceof Type.Range range) {
            return new long[] {range.steps()};
        } else if (type instanceof Type.Enumeration enumeration) {
            return new long[] {enumeration.values().size() - 1};
        } else if (type instanceof Type.Vector vector) {
            return repeat(limits(vector.component())[0], vector.size());
        } else if (type instanceof Type.Quat quat) {
            long steps = SmallestThree.steps(quat.bits());
            return quat.bits() == Float.SIZE ? repeat(0xffff_ffffL, 4) : new long[] {3, steps, steps, steps};
        }
        return new long[0];
    }

    private static long[] limits(Type.Plain plain) {
        return switch (plain) {
            case BOOL -> repeat(1, 1);
            case INT8, UINT8 -> repeat(0xff, 1);
            case INT16, UINT16 -> repeat(0xffff, 1);
            case INT32, UINT32, FLOAT32, COLOR -> repeat(0xffff_ffffL, 1);
            case INT64, UINT64, FLOAT64 -> repeat(-1, 1);
            case UUID -> repeat(-1, 2);
            case BYTES, STRING, MESH, ANIMATION, SOUND, JSON -> new long[0];
        };
    }

    private static long[] repeat(long limit, int count) {
        long[] limits = new long[count];
        Arrays.fill(limits, limit);
        return limits;
    }

    boolean isSigned() {
        return type == Type.Plain.INT8
                || type == Type.Plain.INT16
                || type == Type.Plain.INT32
                || type == Type.Plain.INT64;
    }

    public boolean isFixed() {
        return lanes > 0;
    }

    /** Whether it is a list, a map or a struct. */
    public boolean hasParts() {
        return element != null || struct != null;
    }

    /** Whether it stands for the elements of its property. */
    public boolean isElement() {
        return element == null && (property.type() instanceof Type.ListOf || property.type() instanceof Type.MapOf);
    }

    public boolean isRange() {
        return kind == Kind.RANGE || kind == Kind.RANGES;
    }

    public int fixedBits() {
        int bits = 0;
        for (int width : widths) {
            bits += width;
        }
        return bits;
    }

    public String name() {
        return property.name();
    }

    Quantiser quantiser() {
        return Objects.requireNonNull(quantiser);
    }

    public Layout struct() {
        return Objects.requireNonNull(struct);
    }

    /** The array is shared, and must not be changed. */
    public byte @Nullable [] defaultValue() {
        return defaultValue;
    }

    /** The shape of a list's elements, or of a map's values. */
    public FieldLayout element() {
        return Objects.requireNonNull(element);
    }

    public List<String> words() {
        return ((Type.Enumeration) type).values();
    }

    /** Reads and checks a fixed value. */
    public void read(BitReader in, long[] codes, int at) {
        for (int i = 0; i < widths.length; i++) {
            codes[at + i] = read(in, i);
        }
    }

    public long read(BitReader in, int lane) {
        long code = in.read(widths[lane]);
        if (Long.compareUnsigned(code, limits[lane]) > 0) {
            throw new BadInputException("the code " + code + " is out of range; the greatest is " + limits[lane]);
        }
        return code;
    }

    public void write(long[] codes, int at, BitWriter out) {
        for (int i = 0; i < widths.length; i++) {
            out.write(codes[at + i], widths[i]);
        }
    }

    /** The codes of a checked, fixed value in an array of its own. */
    public long[] codes(byte[] value) {
        long[] codes = new long[lanes];
        if (lanes > 1) {
            read(BitReader.of(value), codes, 0);
            return codes;
        }
        for (int i = 0; i < value.length; i++) {
            codes[0] |= (value[i] & 0xffL) << (8 * i);
        }
        return codes;
    }

    /** A fixed value in an array of its own: its codes, padded to a whole byte. */
    public byte[] value(long[] codes) {
        if (lanes > 1) {
            BitWriter out = new BitWriter();
            write(codes, 0, out);
            return out.toBytes();
        }
        byte[] value = new byte[(widths[0] + 7) / 8];
        for (int i = 0; i < value.length; i++) {
            value[i] = (byte) (codes[0] >>> (8 * i));
        }
        return value;
    }

    /** Copies the next value into an array of its own. A fixed one is checked; a variable one only loses its length. */
    public byte[] readValue(BitReader in) {
        if (!isFixed()) {
            return in.blob();
        }
        long[] codes = new long[lanes];
        read(in, codes, 0);
        return value(codes);
    }

    /** The reverse of {@link #readValue}. */
    public void writeValue(byte[] value, BitWriter out) {
        if (isFixed()) {
            write(codes(value), 0, out);
        } else {
            out.blob(value, 0, value.length);
        }
    }

    /** Returns a count of characters, bytes, elements or entries, where {@code max-length} allows it. */
    public int checkLength(int count) {
        if (count > maxLength) {
            String unit = kind == Kind.LIST
                    ? "elements"
                    : kind == Kind.MAP ? "entries" : kind == Kind.BYTES ? "bytes" : "characters";
            throw new BadInputException("it has " + count + " " + unit + ", and its max-length is " + maxLength);
        }
        return count;
    }

    /** Says which property a failure is about. */
    public BadInputException blame(BadInputException failure) {
        return new BadInputException("property '" + name() + "': " + failure.getMessage(), failure);
    }

    @Override
    public String toString() {
        return property.toString();
    }
}
