package dev.vwip.table.payload;

import dev.vwip.io.BadInputException;
import dev.vwip.table.payload.FieldLayout.Kind;

/** Checks values of variable length where they lie. A list's array must have {@link BitReader#SLACK} after it. */
public final class Blobs {

    private Blobs() {}

    /** Where bytes lie in the payload that was read, as one slot. */
    public static long span(int from, int length) {
        return (long) from << 32 | length;
    }

    /** The slot of a value that was set, and so starts an array of its own. */
    static long ownSpan(int length) {
        return Long.MIN_VALUE | length;
    }

    public static boolean isOwn(long span) {
        return span < 0;
    }

    public static int from(long span) {
        return (int) (span >>> 32) & Integer.MAX_VALUE;
    }

    public static int length(long span) {
        return (int) span;
    }

    /** Reads a length and that many bytes, checks them, and returns their span. */
    static long read(FieldLayout field, BitReader in, byte[] bytes) {
        int length = in.varint();
        int from = in.skip(length);
        check(field, in, bytes, span(from, length));
        return span(from, length);
    }

    /** Checks a value of any kind. A list is walked with the reader that is given, which is then put back. */
    public static void check(FieldLayout field, BitReader in, byte[] bytes, long span) {
        if (field.kind == Kind.LIST) {
            long mark = in.mark();
            in.reset(bytes, from(span), length(span));
            checkList(field.element(), in, bytes);
            in.restore(mark);
        } else {
            check(field, bytes, from(span), length(span));
        }
    }

    /** Checks a value that is not a list. */
    public static void check(FieldLayout field, byte[] bytes, int from, int length) {
        if (field.kind == Kind.TEXT) {
            checkText(bytes, from, length);
        } else if (field.kind == Kind.URI) {
            checkUri(bytes, from, length);
        } else if (field.kind == Kind.JSON) {
            checkJson(bytes, from, length);
        }
    }

    private static void checkJson(byte[] bytes, int from, int length) {
        checkText(bytes, from, length);
        JsonText.check(bytes, from, length);
    }

    private static void checkList(FieldLayout element, BitReader in, byte[] bytes) {
        int count = in.varint();
        in.require((long) count * (element.isFixed() ? element.fixedBits() : 8));
        for (int i = 0; i < count; i++) {
            for (int lane = 0; lane < element.lanes; lane++) {
                element.read(in, lane);
            }
            if (!element.isFixed()) {
                read(element, in, bytes);
            }
        }
        in.align();
        in.requireEnd();
    }

    public static void checkUri(byte[] bytes, int from, int length) {
        if (!Utf8.isSurelyGraphic(bytes, from, length)) {
            checkUnusualUri(bytes, from, length);
        }
    }

    private static void checkUnusualUri(byte[] bytes, int from, int length) {
        if (length == 0) {
            throw new BadInputException("an asset's URI cannot be empty");
        }
        checkText(bytes, from, length);
        for (int i = from; i < from + length; i++) {
            if ((bytes[i] >= 0 && bytes[i] <= ' ') || bytes[i] == 0x7f) {
                throw new BadInputException("an asset's URI has no space or control character; write a space as %20");
            }
        }
    }

    public static void checkText(byte[] bytes, int from, int length) {
        if (!Utf8.isValid(bytes, from, length)) {
            throw new BadInputException("the text is not UTF-8");
        }
    }
}
