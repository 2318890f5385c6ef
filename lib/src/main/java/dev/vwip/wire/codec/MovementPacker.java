package dev.vwip.wire.codec;

import static dev.vwip.wire.codec.BatchBits.width;
import static dev.vwip.wire.codec.BatchBits.zigzag;

import dev.vwip.wire.Pose;
import dev.vwip.wire.WireException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Quantises movements once, and writes any choice of them as whole batches, which {@link PackedMovements} reads. */
public final class MovementPacker {
    private static final int INDEX = 3;
    private static final int ROTATION = 4;
    private static final int STRIDE = 5;

    private int[] rows = new int[STRIDE * 64];
    private int size;
    private final GridPose rounded = new GridPose();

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
        if (!rounded.round(pose)) {
            rounded.rotation = PackedOrientation.UNFIT;
        }
        add(objectIndex, rounded);
        return isFit(size - 1);
    }

    void add(int objectIndex, GridPose pose) {
        int row = STRIDE * size++;
        if (row == rows.length) {
            rows = Arrays.copyOf(rows, row * 2);
        }
        rows[row] = pose.x;
        rows[row + 1] = pose.y;
        rows[row + 2] = pose.z;
        rows[row + INDEX] = objectIndex;
        rows[row + ROTATION] = pose.rotation;
    }

    int size() {
        return size;
    }

    boolean isFit(int row) {
        return rotation(row) != PackedOrientation.UNFIT;
    }

    int index(int row) {
        return rows[STRIDE * row + INDEX];
    }

    int rotation(int row) {
        return rows[STRIDE * row + ROTATION];
    }

    void get(int row, GridPose pose) {
        pose.x = rows[STRIDE * row];
        pose.y = rows[STRIDE * row + 1];
        pose.z = rows[STRIDE * row + 2];
        pose.rotation = rotation(row);
    }

    /** All of its rows as one body, which may be longer than a frame. */
    byte[] body() {
        int[] all = IntStream.range(0, size).toArray();
        byte[] body = new byte[32 + 24 * size];
        BatchWriter writer = newWriter();
        if (writer.plan(all, 0, size, body.length) < size) {
            throw new WireException(0, "", "a batch holds at most " + BatchWriter.MAX_MOVEMENTS + " movements");
        }
        return Arrays.copyOf(body, writer.write(all, 0, body, 0));
    }

    /** Each thread needs a writer of its own. They only read the rows. */
    public BatchWriter newWriter() {
        return new WholeWriter();
    }

    private final class WholeWriter implements BatchWriter {
        private final BatchBits bits = new BatchBits();
        private final int[] low = new int[3];
        private final int[] high = new int[3];
        private int planned;

        @Override
        public int plan(int[] chosen, int from, int to, int maxBytes) {
            Arrays.fill(low, 0);
            Arrays.fill(high, 0);
            int ownBits = 0;
            int previous = 0;
            for (planned = 0; from + planned < to && planned < MAX_MOVEMENTS; planned++) {
                int row = STRIDE * chosen[from + planned];
                ownBits += BatchBits.gammaBits(rows[row + INDEX] - previous)
                        + PackedOrientation.bits(rows[row + ROTATION]);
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

        @Override
        public int write(int[] chosen, int from, byte[] out, int offset) {
            bits.start(out, offset);
            bits.put(planned, 8);
            for (int axis = 0; axis < 3; axis++) {
                int origin = zigzag(low[axis]);
                bits.put(width(origin), 5);
                bits.put(origin, width(origin));
                bits.put(width(high[axis] - low[axis]), 5);
            }
            int previous = 0;
            for (int i = from; i < from + planned; i++) {
                int row = STRIDE * chosen[i];
                writeRow(row, rows[row + INDEX] - previous);
                previous = rows[row + INDEX];
            }
            return bits.finish();
        }

        private void writeRow(int row, int gap) {
            bits.putGamma(gap);
            for (int axis = 0; axis < 3; axis++) {
                bits.put(rows[row + axis] - low[axis], width(high[axis] - low[axis]));
            }
            bits.put(rows[row + ROTATION], PackedOrientation.bits(rows[row + ROTATION]));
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
    }
}
