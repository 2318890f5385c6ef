package dev.vwip.table.payload;

/** Packs where the bytes of a variable value lie into one slot. */
public final class Spans {

    private Spans() {}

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
}
