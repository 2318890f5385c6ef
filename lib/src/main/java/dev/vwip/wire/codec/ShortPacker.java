package dev.vwip.wire.codec;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;

/**
 * Writes short batches, which {@link PackedMovements} reads. A movement has only as many of its lowest bits as tell it from
 * all that were lately sent of its object. So it is encoded once, whichever of those each observer has lost.
 */
public final class ShortPacker {
    /** Room for the longest row, of 121 bits. */
    private static final int ROW_BYTES = 16;

    /** The usual form is the best of so many rows' own. */
    private static final int CANDIDATES = 8;

    private final MovementPacker rows;
    private final Int2ObjectOpenHashMap<SentPoses> history = new Int2ObjectOpenHashMap<>();
    private final GridPose pose = new GridPose();
    private final BatchBits bits = new BatchBits();
    private long sweptAt;

    // By row: the least form that it needs, its bits after its index, and how many those are.
    private int[] forms = new int[0];
    private byte[] encoded = new byte[0];
    private int[] lengths = new int[0];

    private int usual;

    public ShortPacker(MovementPacker rows) {
        this.rows = rows;
    }

    /**
     * Encodes the rows of a tick. Every tick of which an observer gets a batch, short or not, must come here once.
     *
     * @param sent the first-sent time of the tick's datagrams
     * @return false if most rows need their whole pose, in which case no short batch may be written of this tick
     */
    public boolean encode(long sent) {
        makeRoom(sent);
        int shortened = 0;
        for (int row = 0; row < rows.size(); row++) {
            forms[row] = rows.isFit(row) ? note(row, sent) : RowForm.of(true, 0, 0, 0);
            shortened += RowForm.isWhole(forms[row]) ? 0 : 1;
        }
        if (2 * shortened <= rows.size()) {
            return false;
        }
        chooseUsual();
        for (int row = 0; row < rows.size(); row++) {
            encodeRow(row);
        }
        return true;
    }

    private int note(int row, long sent) {
        SentPoses earlier = history.get(rows.index(row));
        if (earlier == null) {
            earlier = new SentPoses(rows.index(row));
            history.put(rows.index(row), earlier);
        }
        rows.get(row, pose);
        int form = earlier.formFor(pose, sent);
        earlier.add(pose, sent);
        return form;
    }

    private void chooseUsual() {
        long least = Long.MAX_VALUE;
        for (int candidate = 0, tried = 0; candidate < rows.size() && tried < CANDIDATES; candidate++) {
            if (!RowForm.isWhole(forms[candidate])) {
                tried++;
                long total = 0;
                for (int row = 0; row < rows.size(); row++) {
                    total += bitsBeside(row, forms[candidate]);
                }
                usual = total < least ? forms[candidate] : usual;
                least = Math.min(least, total);
            }
        }
    }

    /** What a row takes after its index, in a batch with the given usual form. */
    private int bitsBeside(int row, int form) {
        int own = RowForm.BITS + RowForm.rowBits(forms[row]);
        return 1 + (RowForm.fits(forms[row], rows.rotation(row), form) ? Math.min(own, RowForm.rowBits(form)) : own);
    }

    private void encodeRow(int row) {
        lengths[row] = bitsBeside(row, usual);
        boolean own = lengths[row] == 1 + RowForm.BITS + RowForm.rowBits(forms[row]);
        int form = own ? forms[row] : usual;
        rows.get(row, pose);
        bits.start(encoded, row * ROW_BYTES);
        bits.put(own ? 1 | form << 1 : 0, own ? 1 + RowForm.BITS : 1);
        bits.put(pose.x, RowForm.levelBits(form));
        bits.put(pose.y, RowForm.heightBits(form));
        bits.put(pose.z, RowForm.levelBits(form));
        bits.put(pose.rotation >>> 1, RowForm.turnBits(form));
        bits.finish();
    }

    private void makeRoom(long sent) {
        if (forms.length < rows.size()) {
            forms = new int[2 * rows.size()];
            lengths = new int[2 * rows.size()];
            encoded = new byte[2 * rows.size() * ROW_BYTES];
        }
        if (!KnownPoses.isInReach(sweptAt, sent)) {
            sweptAt = sent;
            history.values().removeIf(earlier -> !KnownPoses.isInReach(earlier.lastSent, sent));
        }
    }

    /** Each thread needs a writer of its own. They only read the rows. */
    public BatchWriter newWriter() {
        return new ShortWriter();
    }

    private final class ShortWriter implements BatchWriter {
        private final BatchBits stream = new BatchBits();
        private int planned;

        @Override
        public int plan(int[] chosen, int from, int to, int maxBytes) {
            int room = 8 * maxBytes - 8 - RowForm.BITS;
            int previous = 0;
            for (planned = 0; from + planned < to && planned < MAX_MOVEMENTS; planned++) {
                int row = chosen[from + planned];
                room -= BatchBits.gammaBits(rows.index(row) - previous) + lengths[row];
                previous = rows.index(row);
                if (room < 0) {
                    break;
                }
            }
            return planned;
        }

        @Override
        public int write(int[] chosen, int from, byte[] out, int offset) {
            stream.start(out, offset);
            stream.put(usual << 8, 8 + RowForm.BITS);
            int previous = 0;
            for (int i = from; i < from + planned; i++) {
                int row = chosen[i];
                stream.putGamma(rows.index(row) - previous);
                previous = rows.index(row);
                for (int done = 0; done < lengths[row]; done += 32) {
                    stream.put(Bytes.i32(encoded, row * ROW_BYTES + done / 8), Math.min(32, lengths[row] - done));
                }
            }
            return stream.finish();
        }
    }
}
