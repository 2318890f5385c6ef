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

    private long[] ranked = new long[0];

    /** Keeps some of the first {@code count} rows, in rising order, and returns how many. */
    int choose(Viewer<Peer> viewer, List<WorldObject<Peer>> moved, int[] rows, int count, int bytesEach) {
        ranked = ranked.length < count ? new long[2 * count] : ranked;
        for (int i = 0; i < count; i++) {
            ranked[i] = ((long) rank(viewer, moved.get(rows[i])) << 32) | rows[i];
        }
        Arrays.sort(ranked, 0, count);
        Session session = viewer.peer().session();
        int available = session.availableBytes();
        int kept = 0;
        while (kept < count
                && available >= bytesEach
                && ranked[kept] >> 32 <= cutoff((double) available / session.burstBytes())) {
            rows[kept] = (int) ranked[kept];
            kept++;
            available -= bytesEach;
        }
        Arrays.sort(rows, 0, kept);
        return kept;
    }

    private static int rank(Viewer<Peer> viewer, WorldObject<Peer> object) {
        int distance = (int) (Math.log(1 + viewer.distanceTo(object)) / Math.log(2) * STEPS_PER_OCTAVE);
        return Math.min(HIGHEST, distance)
                - STEPS_PER_OCTAVE * Integer.numberOfTrailingZeros(object.moves() + object.index());
    }

    /** The upper half of the allowance is spent freely, so that a peer whose throttle is ample misses nothing. */
    private static double cutoff(double fill) {
        return LOWEST + 2 * fill * (HIGHEST - LOWEST);
    }
}
