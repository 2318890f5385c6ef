package dev.vwip.load.bots;

import static java.util.Objects.requireNonNull;

import dev.vwip.load.Group;
import dev.vwip.load.Platform;
import dev.vwip.load.measure.GroundTruth;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.load.scenario.BubbleUrl;
import dev.vwip.transport.Node;
import dev.vwip.transport.session.Workspace;
import java.net.UnknownHostException;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** How far a run has got: what its bots, on their event loops, and its own thread tell each other. */
final class RunState {
    private static final double REFERENCE_SIGHT_METRES = 250;

    private record Desk(Thread loop, String group) {}

    final BotSettings settings;
    final GroundTruth truth;
    final RandomGenerator random = new SecureRandom();

    /** Participants that are joining, that are in the bubble, and that have a socket. */
    final AtomicInteger joining = new AtomicInteger();

    final AtomicInteger present = new AtomicInteger();
    final Set<Bot> open = ConcurrentHashMap.newKeySet();

    final AtomicInteger unansweredJoins = new AtomicInteger();

    /** Participants act from the one time until the other. */
    volatile long beginsAt = Node.NEVER;

    volatile long endsAt = Node.NEVER;

    /** The names of the scripts' timers, which are bounded. */
    final Set<String> timers = new HashSet<>();

    final Map<String, Entrance> entrances = new LinkedHashMap<>();

    private final Map<Desk, EventLoopTally> loops = new ConcurrentHashMap<>();
    private final Map<Thread, Workspace> workspaces = new ConcurrentHashMap<>();

    RunState(Platform platform, BotSettings settings, List<Group> groups) throws UnknownHostException {
        this.settings = settings;
        truth = new GroundTruth((settings.participants() - 1) / settings.shard().count() + 1);
        for (Group group : groups) {
            if (!entrances.containsKey(group.url())) {
                entrances.put(
                        group.url(),
                        new Entrance(platform, group.url().isEmpty() ? settings.url() : BubbleUrl.parse(group.url())));
            }
        }
    }

    Entrance entrance(Group group) {
        return requireNonNull(entrances.get(group.url()));
    }

    private Stream<Entrance.Welcome> welcomes() {
        return entrances.values().stream().flatMap(entrance -> Stream.ofNullable(entrance.welcome));
    }

    boolean isExtended() {
        return welcomes().anyMatch(Entrance.Welcome::extended);
    }

    /** A group's tally on the calling thread. */
    EventLoopTally loop(Group group) {
        return loops.computeIfAbsent(new Desk(Thread.currentThread(), group.name()), desk -> new EventLoopTally());
    }

    /** The buffers that the bots of the calling thread share. */
    Workspace workspace() {
        return workspaces.computeIfAbsent(Thread.currentThread(), thread -> new Workspace());
    }

    /** What every loop has counted since the last call. From now on, movements due before the given time do not count. */
    LoadTally harvest(long measuredFrom) {
        LoadTally sum = new LoadTally();
        Map<Desk, LoadTally> taken = new HashMap<>();
        loops.forEach((desk, loop) -> taken.put(desk, loop.take(measuredFrom)));
        taken.forEach((desk, tally) -> {
            sum.add(tally);
            sum.group(desk.group).add(tally);
        });
        return sum;
    }

    /** A bubble perceives as far past its own range as a participant at its edge sees. */
    double sightMetres() {
        Entrance.Welcome info = welcomes().findFirst().orElse(null);
        if (!Double.isNaN(settings.sightMetres())) {
            return settings.sightMetres();
        }
        return info != null && info.perceptionRange() > info.range()
                ? info.perceptionRange() - info.range()
                : REFERENCE_SIGHT_METRES;
    }
}
