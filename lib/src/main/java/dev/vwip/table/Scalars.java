package dev.vwip.table;

import dev.vwip.diagnostic.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Field.Kind;
import java.util.Collections;

/** Turns Java values into a field's codes, and back. The caller has checked the field's kind. */
final class Scalars {
    private Scalars() {}

    static long integer(Field field, long code) {
        return code << field.signShift >> field.signShift;
    }

    /** A uint64 takes any long, as unsigned. */
    static long integerCode(Field field, long value) {
        long limit = field.limit;
        long code = value & limit;
        if (integer(field, code) != value) {
            throw outside(field, Long.toString(value));
        }
        return code;
    }

    static BadInputException outside(Field field, String value) {
        long limit = field.limit;
        String bounds = field.isSigned() ? ~(limit >>> 1) + ".." + (limit >>> 1) : "0.." + Long.toUnsignedString(limit);
        return new BadInputException(value + " is outside " + field.type + "'s range " + bounds);
    }

    static int wordCode(Field field, String word) {
        int code = Collections.binarySearch(field.words(), word);
        if (code < 0) {
            String hint = NearMiss.hint(word, field.words());
            String advice =
                    hint.isEmpty() ? "; the values are " + Json.shorten(String.join(", ", field.words())) : hint;
            throw new BadInputException("'" + Json.shorten(word) + "' is not a value of this enum" + advice);
        }
        return code;
    }

    /** A number, or one component of a vector. */
    static double number(Field field, long code) {
        if (field.kind == Kind.RANGE || field.kind == Kind.RANGES) {
            return field.quantiser().value(code);
        }
        return field.kind == Kind.FLOAT64 ? Double.longBitsToDouble(code) : Float.intBitsToFloat((int) code);
    }

    static long numberCode(Field field, double value) {
        if (field.kind == Kind.RANGE || field.kind == Kind.RANGES) {
            return field.quantiser().code(value);
        }
        return field.kind == Kind.FLOAT64 ? Double.doubleToRawLongBits(value) : floatCode(narrow(value));
    }

    static long floatCode(float value) {
        return Float.floatToRawIntBits(value) & 0xffff_ffffL;
    }

    static float narrow(double value) {
        float narrow = (float) value;
        if (Math.abs(narrow) > Float.MAX_VALUE && Double.isFinite(value)) {
            throw new BadInputException(value + " is too large for a float32");
        }
        return narrow;
    }

    /** Half of a surrogate pair has no UTF-8, and {@code getBytes} would write a question mark for it. */
    static String requireWellFormed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !isPaired(text, i)) {
                throw new BadInputException("the text has half of a surrogate pair, which is no character");
            }
        }
        return text;
    }

    private static boolean isPaired(String text, int i) {
        int high = Character.isHighSurrogate(text.charAt(i)) ? i : i - 1;
        return high >= 0 && Character.isSupplementaryCodePoint(text.codePointAt(high));
    }
}
