package dev.vwip.wire.codec;

/**
 * What one movement of a short batch holds, as 13 bits.
 *
 * <pre>
 * whole (1) | bits of x, and of z (5) | bits of y (5) | orientation (2): 0 left out, 1 about Y alone, 2 any other
 * </pre>
 */
final class RowForm {
    static final int BITS = 13;

    private RowForm() {}

    static int of(boolean whole, int levelBits, int heightBits, int turn) {
        return (whole ? 1 : 0) | levelBits << 1 | heightBits << 6 | turn << 11;
    }

    /** Whether it counts from the origin, and so needs no earlier pose. */
    static boolean isWhole(int form) {
        return (form & 1) != 0;
    }

    static int levelBits(int form) {
        return form >>> 1 & 31;
    }

    static int heightBits(int form) {
        return form >>> 6 & 31;
    }

    static int turn(int form) {
        return form >>> 11;
    }

    /** The {@link #turn} that carries a {@link PackedOrientation}. It stands for that one's lowest bit. */
    static int turnOf(int rotation) {
        return 1 + (rotation & 1);
    }

    static int turnBits(int form) {
        return turn(form) == 0 ? 0 : PackedOrientation.bits(turn(form) - 1) - 1;
    }

    static int rowBits(int form) {
        return 2 * levelBits(form) + heightBits(form) + turnBits(form);
    }

    /** Whether a movement that needs one form can go in another. */
    static boolean fits(int needed, int rotation, int form) {
        return isWhole(needed) == isWhole(form)
                && levelBits(needed) <= levelBits(form)
                && heightBits(needed) <= heightBits(form)
                && (turn(form) == turn(needed) || turn(form) == turnOf(rotation));
    }
}
