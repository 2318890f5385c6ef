package dev.vwip.load;

import dev.vwip.transport.Node;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.MxpUrl;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What the participants of one run share, across event loops. */
final class Crowd {
    private static final double REFERENCE_SIGHT_METRES = 250;

    final InetSocketAddress address;
    final MxpUrl url;
    final LoadOptions options;
    final String prefix;
    final Map<UUID, Trail> trails = new ConcurrentHashMap<>();

    /** Participants that are joining, that are in the bubble, and that have a socket. */
    final AtomicInteger joining = new AtomicInteger();

    final AtomicInteger present = new AtomicInteger();
    final AtomicInteger open = new AtomicInteger();

    /** Participants act from the one time until the other. */
    volatile long beginsAt = Node.NEVER;

    volatile long endsAt = Node.NEVER;
    volatile Census census = Census.EMPTY;
    volatile @Nullable BubbleInfo bubble;
    volatile @Nullable Throwable joinFailure;
    volatile boolean anyJoined;
    volatile boolean extended;

    private final Map<Thread, Meter> meters = new ConcurrentHashMap<>();

    Crowd(InetSocketAddress address, MxpUrl url, LoadOptions options, String runId) {
        this.address = address;
        this.url = url;
        this.options = options;
        this.prefix = options.prefix.isEmpty() ? "load-" + runId : options.prefix;
    }

    /** The meter of the calling thread. */
    Meter meter() {
        return meters.computeIfAbsent(Thread.currentThread(), thread -> new Meter());
    }

    /** What every loop has counted since the last call. */
    Tally harvest() {
        Tally sum = new Tally();
        meters.values().stream().map(Meter::take).toList().forEach(sum::add);
        return sum;
    }

    void takeCensus() {
        census = new Census(trails.values(), sightMetres());
    }

    /** A bubble perceives as far past its own range as a participant at its edge sees. */
    private double sightMetres() {
        BubbleInfo info = bubble;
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
