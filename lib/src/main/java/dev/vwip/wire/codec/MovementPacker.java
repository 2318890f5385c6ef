package dev.vwip.wire.codec;

import dev.vwip.wire.Pose;
import java.util.Arrays;

/** Quantises movements once, and writes any choice of them in the form that {@link PackedMovements} reads. */
public final class MovementPacker {
    /** Beyond this a float is itself coarser than a centimetre. */
    private static final float MAX_METRES = 100_000;

    private static final int INDEX = 3;
    private static final int ROTATION = 4;
    private static final int STRIDE = 5;

    private int[] rows = new int[STRIDE * 64];
    private int size;
    private final int[] low = new int[3];
    private final int[] high = new int[3];
    private int planned;
    private long bits;
    private int held;
    private int at;

    /** Starts again at row 0. Each row holds until another is added in its place. */
    public void clear() {
        size = 0;
    }

    /**
     * Adds the next row. Indexes must rise from row to row of those that are chosen together.
     *
     * @return false if this form cannot carry the pose, in which case the row must not be chosen
     */
    public boolean add(int objectIndex, Pose pose) {
        int row = STRIDE * size++;
        if (row == rows.length) {
            rows = Arrays.copyOf(rows, row * 2);
        }
        rows[row] = (int) Math.round(pose.x * 100.0);
        rows[row + 1] = (int) Math.round(pose.y * 100.0);
        rows[row + 2] = (int) Math.round(pose.z * 100.0);
        rows[row + INDEX] = objectIndex;
        rows[row + ROTATION] = PackedOrientation.pack(pose);
        return rows[row + ROTATION] != PackedOrientation.UNFIT
                && pose.distanceSquared(0, 0, 0) <= (double) MAX_METRES * MAX_METRES;
    }

    /** Settles how many of the rows {@code chosen[from..to)} the next body of at most {@code maxBytes} holds. */
    public int plan(int[] chosen, int from, int to, int maxBytes) {
        Arrays.fill(low, 0);
        Arrays.fill(high, 0);
        int ownBits = 0;
        int previous = 0;
        for (planned = 0; from + planned < to && planned < 255; planned++) {
            int row = STRIDE * chosen[from + planned];
            ownBits += 2 * width(rows[row + INDEX] - previous) - 1 + PackedOrientation.bits(rows[row + ROTATION]);
            previous = rows[row + INDEX];
            if (8 + ownBits + positionBits(row) > maxBytes * 8) {
                break;
            }
            for (int axis = 0; axis < 3; axis++) {
                low[axis] = lowWith(row, axis);
                high[axis] = highWith(row, axis);
            }
        }
        return planned;
    }

    /** Writes the body just planned, and returns where it ends. */
    public int write(int[] chosen, int from, byte[] out, int offset) {
        at = offset;
        put(out, planned, 8);
        for (int axis = 0; axis < 3; axis++) {
            int origin = zigzag(low[axis]);
            put(out, width(origin), 5);
            put(out, origin, width(origin));
            put(out, width(high[axis] - low[axis]), 5);
        }
        int previous = 0;
        for (int i = from; i < from + planned; i++) {
            int row = STRIDE * chosen[i];
            writeRow(out, row, rows[row + INDEX] - previous);
            previous = rows[row + INDEX];
        }
        put(out, 0, -held & 7);
        return at;
    }

    private void writeRow(byte[] out, int row, int gap) {
        int zeros = width(gap) - 1;
        put(out, 1 << zeros, zeros + 1);
        put(out, gap ^ 1 << zeros, zeros);
        for (int axis = 0; axis < 3; axis++) {
            put(out, rows[row + axis] - low[axis], width(high[axis] - low[axis]));
        }
        put(out, rows[row + ROTATION], PackedOrientation.bits(rows[row + ROTATION]));
    }

    /** What the origin and all offsets would take with one more row. */
    private int positionBits(int row) {
        int total = 0;
        for (int axis = 0; axis < 3; axis++) {
            int origin = lowWith(row, axis);
            total += 10 + width(zigzag(origin)) + (planned + 1) * width(highWith(row, axis) - origin);
        }
        return total;
    }

    private int lowWith(int row, int axis) {
        return planned == 0 ? rows[row + axis] : Math.min(low[axis], rows[row + axis]);
    }

    private int highWith(int row, int axis) {
        return planned == 0 ? rows[row + axis] : Math.max(high[axis], rows[row + axis]);
    }

    private void put(byte[] out, int value, int count) {
        bits |= Integer.toUnsignedLong(value) << held;
        for (held += count; held >= 8; held -= 8) {
            out[at++] = (byte) bits;
            bits >>>= 8;
        }
    }

    private static int zigzag(int value) {
        return value << 1 ^ value >> 31;
    }

    private static int width(int value) {
        return 32 - Integer.numberOfLeadingZeros(value);
    }
}
