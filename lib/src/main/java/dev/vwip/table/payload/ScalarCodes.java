package dev.vwip.table.payload;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Type;
import dev.vwip.table.payload.FieldLayout.Kind;
import java.math.BigInteger;
import java.util.Collections;

/** Turns Java values into a field's codes, and back. The caller has checked the field's kind. */
public final class ScalarCodes {
    private ScalarCodes() {}

    public static long integer(FieldLayout field, long code) {
        return code << field.signShift >> field.signShift;
    }

    /** A uint64 takes any long, as unsigned. */
    public static long integerCode(FieldLayout field, long value) {
        long limit = field.limit;
        long code = value & limit;
        if (integer(field, code) != value) {
            throw outside(field, Long.toString(value));
        }
        return code;
    }

    public static BigInteger wholeNumber(FieldLayout field, long code) {
        return field.isSigned() || code >= 0
                ? BigInteger.valueOf(integer(field, code))
                : new BigInteger(Long.toUnsignedString(code));
    }

    public static long integerCode(FieldLayout field, BigInteger value) {
        boolean fits = field.type == Type.Plain.UINT64
                ? value.signum() >= 0 && value.bitLength() <= Long.SIZE
                : value.bitLength() < Long.SIZE;
        if (!fits) {
            throw outside(field, JsonText.shorten(value.toString()));
        }
        return integerCode(field, value.longValue());
    }

    private static BadInputException outside(FieldLayout field, String value) {
        long limit = field.limit;
        String bounds = field.isSigned() ? ~(limit >>> 1) + ".." + (limit >>> 1) : "0.." + Long.toUnsignedString(limit);
        return new BadInputException(value + " is outside " + field.type + "'s range " + bounds);
    }

    public static int wordCode(FieldLayout field, String word) {
        int code = Collections.binarySearch(field.words(), word);
        if (code < 0) {
            String hint = NearMiss.hint(word, field.words());
            String advice =
                    hint.isEmpty() ? "; the values are " + JsonText.shorten(String.join(", ", field.words())) : hint;
            throw new BadInputException("'" + JsonText.shorten(word) + "' is not a value of this enum" + advice);
        }
        return code;
    }

    /** A number, or one component of a vector. */
    public static double number(FieldLayout field, long code) {
        if (field.isRange()) {
            return field.quantiser().value(code);
        }
        return field.kind == Kind.FLOAT64 ? Double.longBitsToDouble(code) : Float.intBitsToFloat((int) code);
    }

    public static long numberCode(FieldLayout field, double value) {
        if (field.isRange()) {
            return field.quantiser().code(value);
        }
        return field.kind == Kind.FLOAT64 ? Double.doubleToRawLongBits(value) : floatCode(narrow(value));
    }

    public static long floatCode(float value) {
        return Float.floatToRawIntBits(value) & 0xffff_ffffL;
    }

    public static float narrow(double value) {
        float narrow = (float) value;
        if (Math.abs(narrow) > Float.MAX_VALUE && Double.isFinite(value)) {
            throw new BadInputException(value + " is too large for a float32");
        }
        return narrow;
    }

    /** Half of a surrogate pair has no UTF-8, and {@code getBytes} would write a question mark for it. */
    public static String requireWellFormed(String text) {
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
