package dev.vwip.table;

import dev.vwip.table.Field.Kind;

/** Turns the floats of a vector or a quaternion into a field's codes, and back. */
final class Vectors {
    private Vectors() {}

    /** Changes no code unless all components are valid. */
    static void pack(Field field, float[] components, long[] codes, int at) {
        if (field.kind == Kind.ROTATION) {
            Rotations.pack(components, field.limits[1], codes, at);
        } else if (field.kind == Kind.RANGES) {
            quantise(field, components, codes, at);
        } else {
            for (int i = 0; i < field.widths.length; i++) {
                codes[at + i] = Scalars.floatCode(components[i]);
            }
        }
    }

    private static void quantise(Field field, float[] components, long[] codes, int at) {
        Quantiser quantiser = field.quantiser();
        long x = quantiser.code(components[0]);
        long y = quantiser.code(components[1]);
        if (field.widths.length > 2) {
            codes[at + 2] = quantiser.code(components[2]);
        }
        codes[at] = x;
        codes[at + 1] = y;
    }

    static void unpack(Field field, long[] codes, int at, float[] components) {
        if (field.kind == Kind.ROTATION) {
            Rotations.unpack(codes, at, field.limits[1], components);
        } else {
            for (int i = 0; i < field.widths.length; i++) {
                components[i] = (float) Scalars.number(field, codes[at + i]);
            }
        }
    }
}
