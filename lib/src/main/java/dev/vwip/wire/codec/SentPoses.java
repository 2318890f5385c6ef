package dev.vwip.wire.codec;

import static dev.vwip.wire.codec.BatchBits.width;
import static dev.vwip.wire.codec.BatchBits.zigzag;

/** Bounds round the poses that were lately sent of one object. Any of them may be the last that an observer got. */
final class SentPoses {
    /** A short movement is lost with its own datagram, or with all of at least so many before it. */
    private static final int LEAST_EARLIER = 4;

    /** Each object goes whole every 2,048 ms, for a capture that begins late. */
    private static final int WHOLE_SHIFT = 11;

    private static final int PERIODS = KnownPoses.REACH_PERIODS + 1;
    private static final int MIXED = PackedOrientation.UNFIT;

    // For each period: its number, how many poses it had, their rotation, and the lowest and highest x, y and z.
    private static final int COUNT = 1;
    private static final int ROTATION = 2;
    private static final int X = 3;
    private static final int Y = 5;
    private static final int Z = 7;
    private static final int STRIDE = 9;

    private final int[] periods = new int[PERIODS * STRIDE];

    /** Spreads the objects' whole poses over time. */
    private final int stagger;

    long lastSent;

    SentPoses(int index) {
        stagger = (index * 0x9e3779b9) >>> (32 - WHOLE_SHIFT);
    }

    static int wholeForm(GridPose pose) {
        return RowForm.of(
                true, width(zigzag(pose.x) | zigzag(pose.z)), width(zigzag(pose.y)), RowForm.turnOf(pose.rotation));
    }

    /** The least {@link RowForm} that tells this pose from each earlier one in reach. */
    int formFor(GridPose pose, long sent) {
        int period = (int) KnownPoses.period(sent);
        int earlier = 0;
        int level = 0;
        int height = 0;
        boolean turned = false;
        for (int at = 0; at < periods.length; at += STRIDE) {
            if (periods[at + COUNT] > 0 && period - periods[at] < PERIODS) {
                earlier += periods[at + COUNT];
                turned |= periods[at + ROTATION] != pose.rotation;
                level |= spread(at + X, pose.x) | spread(at + Z, pose.z);
                height |= spread(at + Y, pose.y);
            }
        }
        boolean due = (sent + stagger) >> WHOLE_SHIFT != (lastSent + stagger) >> WHOLE_SHIFT;
        return due || earlier < LEAST_EARLIER || sent <= lastSent
                ? wholeForm(pose)
                : RowForm.of(false, width(level), width(height), turned ? RowForm.turnOf(pose.rotation) : 0);
    }

    void add(GridPose pose, long sent) {
        lastSent = sent;
        long period = KnownPoses.period(sent);
        int at = STRIDE * Math.floorMod(period, PERIODS);
        boolean first = periods[at] != (int) period || periods[at + COUNT] == 0;
        periods[at] = (int) period;
        periods[at + COUNT] = first ? 1 : periods[at + COUNT] + 1;
        periods[at + ROTATION] = first || periods[at + ROTATION] == pose.rotation ? pose.rotation : MIXED;
        widen(at + X, pose.x, first);
        widen(at + Y, pose.y, first);
        widen(at + Z, pose.z, first);
    }

    private int spread(int bounds, int value) {
        return zigzag(value - periods[bounds]) | zigzag(value - periods[bounds + 1]);
    }

    private void widen(int bounds, int value, boolean first) {
        periods[bounds] = first ? value : Math.min(periods[bounds], value);
        periods[bounds + 1] = first ? value : Math.max(periods[bounds + 1], value);
    }
}
