package dev.vwip.bubble.fanout;

import dev.vwip.bubble.peer.Peer;
import dev.vwip.transport.session.Session;
import dev.vwip.world.space.Viewer;
import dev.vwip.world.space.WorldObject;
import java.util.Arrays;
import java.util.List;

/**
 * Chooses which movements a slow or throttled peer gets. Each has a rank: the logarithm of its distance, less a boost
 * that is 1 at every second step of the object, 2 at every fourth, and so on. The lower the peer's allowance, the
 * lower a rank must be. So the rate of updates halves as distance doubles, and nothing starves.
 */
final class Thinning {
    private static final int STEPS_PER_OCTAVE = 16;

    /** The ranks that pass with a full allowance and with an empty one. */
    private static final int HIGHEST = 12 * STEPS_PER_OCTAVE;

    private static final int LOWEST = -6 * STEPS_PER_OCTAVE;

    /** The lowest rank that there is. */
    private static final int FIRST = -Integer.SIZE * STEPS_PER_OCTAVE;

    private final int[] rowsOfRank = new int[HIGHEST - FIRST + 1];
    private int[] ranks = new int[0];

    /**
     * Keeps some of the first {@code count} rows, in rising order, and returns how many. A stall makes a whole crowd look
     * slow, so this counts ranks and does not sort them, or its cost would keep the bubble stalled.
     */
    int choose(Viewer<Peer> viewer, List<WorldObject<Peer>> moved, int[] rows, int count, int bytesEach) {
        Session session = viewer.peer().session();
        int available = session.availableBytes();
        if (available < bytesEach) {
            return 0;
        }
        ranks = ranks.length < count ? new int[2 * count] : ranks;
        Arrays.fill(rowsOfRank, 0);
        for (int i = 0; i < count; i++) {
            ranks[i] = rank(viewer, moved.get(rows[i]));
            rowsOfRank[ranks[i] - FIRST]++;
        }
        afford(available, session.burstBytes(), bytesEach);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (rowsOfRank[ranks[i] - FIRST]-- > 0) {
                rows[kept++] = rows[i];
            }
        }
        return kept;
    }

    /** Lowers each rank's count to what the allowance pays for, from the lowest rank up. */
    private void afford(int available, int burstBytes, int bytesEach) {
        for (int rank = FIRST; rank <= HIGHEST; rank++) {
            int paid = 0;
            while (paid < rowsOfRank[rank - FIRST]
                    && available >= bytesEach
                    && rank <= cutoff((double) available / burstBytes)) {
                paid++;
                available -= bytesEach;
            }
            rowsOfRank[rank - FIRST] = paid;
        }
    }

    private static int rank(Viewer<Peer> viewer, WorldObject<Peer> object) {
        // A float's exponent and first four bits are its logarithm in sixteenths, near enough.
        float far = 1 + (float) viewer.distanceTo(object);
        int distance = (Float.floatToIntBits(far) - Float.floatToIntBits(1)) >> 19;
        return Math.min(HIGHEST, distance)
                - STEPS_PER_OCTAVE * Integer.numberOfTrailingZeros(object.moves() + object.index());
    }

    /** The upper half of the allowance is spent freely, so that a peer whose throttle is ample misses nothing. */
    private static double cutoff(double fill) {
        return LOWEST + 2 * fill * (HIGHEST - LOWEST);
    }
}
