package dev.vwip.table.payload;

/**
 * Turns the floats of a vector or a quaternion into a field's codes, and back. There are no loops, because one over
 * three elements costs more than its body. A failure changes no code.
 */
public final class VectorCodes {
    private VectorCodes() {}

    public static void pack(FieldLayout field, float[] components, long[] codes, int at) {
        if (field.kind == FieldLayout.Kind.FLOATS) {
            packFloats(field.lanes, components, codes, at);
        } else if (field.kind == FieldLayout.Kind.RANGES) {
            packRanges(field, components, codes, at);
        } else {
            SmallestThree.pack(components, field.limits[1], codes, at);
        }
    }

    public static void unpack(FieldLayout field, long[] codes, int at, float[] components) {
        if (field.kind == FieldLayout.Kind.FLOATS) {
            unpackFloats(field.lanes, codes, at, components);
        } else if (field.kind == FieldLayout.Kind.RANGES) {
            unpackRanges(field, codes, at, components);
        } else {
            SmallestThree.unpack(codes, at, field.limits[1], components);
        }
    }

    private static void packFloats(int size, float[] components, long[] codes, int at) {
        codes[at] = ScalarCodes.floatCode(components[0]);
        codes[at + 1] = ScalarCodes.floatCode(components[1]);
        if (size > 2) {
            codes[at + 2] = ScalarCodes.floatCode(components[2]);
        }
        if (size > 3) {
            codes[at + 3] = ScalarCodes.floatCode(components[3]);
        }
    }

    private static void unpackFloats(int size, long[] codes, int at, float[] components) {
        components[0] = Float.intBitsToFloat((int) codes[at]);
        components[1] = Float.intBitsToFloat((int) codes[at + 1]);
        if (size > 2) {
            components[2] = Float.intBitsToFloat((int) codes[at + 2]);
        }
        if (size > 3) {
            components[3] = Float.intBitsToFloat((int) codes[at + 3]);
        }
    }

    private static void packRanges(FieldLayout field, float[] components, long[] codes, int at) {
        Quantiser quantiser = field.quantiser();
        long x = quantiser.code(components[0]);
        long y = quantiser.code(components[1]);
        if (field.lanes > 2) {
            codes[at + 2] = quantiser.code(components[2]);
        }
        codes[at] = x;
        codes[at + 1] = y;
    }

    private static void unpackRanges(FieldLayout field, long[] codes, int at, float[] components) {
        Quantiser quantiser = field.quantiser();
        components[0] = (float) quantiser.value(codes[at]);
        components[1] = (float) quantiser.value(codes[at + 1]);
        if (field.lanes > 2) {
            components[2] = (float) quantiser.value(codes[at + 2]);
        }
    }
}
