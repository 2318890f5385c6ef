package dev.vwip.load.bots;

import dev.vwip.load.Group;
import dev.vwip.load.measure.GroundTruth;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.transport.Node;
import dev.vwip.wire.Vec3;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** How far a run has got: what its bots, on their event loops, and its own thread tell each other. */
final class RunState {
    private static final double REFERENCE_SIGHT_METRES = 250;

    /** What the bubble said when it last let somebody in. */
    record Welcome(float range, float perceptionRange, boolean extended) {}

    final BotSettings settings;
    final GroundTruth truth;
    final RandomGenerator random = new SecureRandom();

    /** Participants that are joining, that are in the bubble, and that have a socket. */
    final AtomicInteger joining = new AtomicInteger();

    final AtomicInteger present = new AtomicInteger();
    final AtomicInteger open = new AtomicInteger();

    final AtomicInteger unansweredJoins = new AtomicInteger();

    /** Participants act from the one time until the other. */
    volatile long beginsAt = Node.NEVER;

    volatile long endsAt = Node.NEVER;
    volatile @Nullable Welcome welcome;
    volatile @Nullable Throwable joinFailure;
    volatile boolean anyJoined;

    private final Map<Thread, EventLoopTally> loops = new ConcurrentHashMap<>();

    RunState(BotSettings settings) {
        this.settings = settings;
        truth = new GroundTruth((settings.participants() - 1) / settings.shard().count() + 1);
    }

    /** Whether a group only walks, and within the bubble's range, so that nobody will hand it to a neighbour. */
    boolean staysHome(Group group) {
        Welcome known = welcome;
        return known != null
                && group.script() == null
                && group.center().distance(Vec3.ZERO) + group.area() / Math.sqrt(2) < known.range();
    }

    boolean isExtended() {
        Welcome known = welcome;
        return known != null && known.extended();
    }

    /** The tally of the calling thread. */
    EventLoopTally loop() {
        return loops.computeIfAbsent(Thread.currentThread(), thread -> new EventLoopTally());
    }

    /** What every loop has counted since the last call. From now on, movements due before the given time do not count. */
    LoadTally harvest(long measuredFrom) {
        LoadTally sum = new LoadTally();
        loops.values().stream().map(loop -> loop.take(measuredFrom)).toList().forEach(sum::add);
        return sum;
    }

    /** A bubble perceives as far past its own range as a participant at its edge sees. */
    double sightMetres() {
        Welcome info = welcome;
        if (!Double.isNaN(settings.sightMetres())) {
            return settings.sightMetres();
        }
        return info != null && info.perceptionRange() > info.range()
                ? info.perceptionRange() - info.range()
                : REFERENCE_SIGHT_METRES;
    }
}
