package dev.vwip.load;

import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What the participants of one run share, across event loops. */
final class Crowd {
    private static final double REFERENCE_SIGHT_METRES = 250;

    /** What the bubble said when it last let somebody in. */
    record Welcome(float range, float perceptionRange, boolean extended) {}

    final InetSocketAddress address;
    final MxpUrl url;
    final LoadOptions options;
    final RandomGenerator random = new SecureRandom();
    final Map<UUID, Trail> trails = new ConcurrentHashMap<>();
    final RecentSteps recent;

    /** Participants that are joining, that are in the bubble, and that have a socket. */
    final AtomicInteger joining = new AtomicInteger();

    final AtomicInteger present = new AtomicInteger();
    final AtomicInteger open = new AtomicInteger();

    /** Participants act from the one time until the other. */
    volatile long beginsAt = Node.NEVER;

    volatile long endsAt = Node.NEVER;
    volatile Census census = Census.EMPTY;
    volatile @Nullable Welcome welcome;
    volatile @Nullable Throwable joinFailure;
    volatile boolean anyJoined;

    private final String prefix;
    private final int seats;
    private final Map<Thread, Meter> meters = new ConcurrentHashMap<>();

    Crowd(InetSocketAddress address, MxpUrl url, LoadOptions options, String runId, int seats) {
        this.seats = seats;
        this.recent = new RecentSteps((seats - 1) / options.shard.count() + 1);
        this.address = address;
        this.url = url;
        this.options = options;
        this.prefix = options.prefix.isEmpty() ? "load-" + runId : options.prefix;
    }

    String identifier(Seat seat) {
        return prefix + "-" + (seat.number() + 1);
    }

    /** Each group has its share of a shard's observers, and at least one, spread evenly over its members. */
    boolean isObserver(Seat seat) {
        int members = seat.group().participants();
        long share = Math.max(1, Math.round((double) options.observers * members / seats));
        int inShard = (members - 1) / options.shard.count() + 1;
        return seat.member() / options.shard.count() * share % inShard < share;
    }

    int numberInShard(Seat seat) {
        return seat.number() / options.shard.count();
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

    /** The meter of the calling thread. */
    Meter meter() {
        return meters.computeIfAbsent(Thread.currentThread(), thread -> new Meter());
    }

    /** What every loop has counted since the last call. From now on, movements due before the given time do not count. */
    Tally harvest(long measuredFrom) {
        Tally sum = new Tally();
        meters.values().stream().map(meter -> meter.take(measuredFrom)).toList().forEach(sum::add);
        return sum;
    }

    void takeCensus() {
        census = new Census(trails.values(), sightMetres());
    }

    /** A bubble perceives as far past its own range as a participant at its edge sees. */
    private double sightMetres() {
        Welcome info = welcome;
        if (!Double.isNaN(options.sightMetres)) {
            return options.sightMetres;
        }
        return info != null && info.perceptionRange() > info.range()
                ? info.perceptionRange() - info.range()
                : REFERENCE_SIGHT_METRES;
    }

    void forget(Trail trail) {
        trail.end();
        trails.remove(trail.id, trail);
    }
}
