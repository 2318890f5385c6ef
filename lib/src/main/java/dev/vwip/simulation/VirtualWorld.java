package dev.vwip.simulation;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.BubbleStatus;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.rules.Rule;
import dev.vwip.simulation.hosts.VirtualHosts;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * Runs a plugin in a real bubble with real participants, but with no sockets, no other threads and a virtual clock. Time
 * passes only in the methods here, an hour takes moments, and every run is the same. Use it from one thread.
 */
public final class VirtualWorld {
    private static final long LATENCY_NANOS = 2_000_000;

    /** Long enough for a change to reach its observers, and for the metadata systems to run. */
    private static final Duration SETTLING = Duration.ofMillis(100);

    private final VirtualHosts hosts = new VirtualHosts(this::carry);
    private final SplittableRandom random = new SplittableRandom(1);
    private final List<String> log = new ArrayList<>();
    private final Map<Participant, List<String>> refusals = new HashMap<>();
    private final InetSocketAddress address = hosts.nextAddress();
    private final Bubble bubble;

    /** Starts a bubble. The configuration's log and its source of randomness are replaced. */
    public VirtualWorld(BubbleConfig config) {
        bubble = start(config, address);
    }

    /** Starts a bubble that has these rules, and otherwise the defaults. */
    public static VirtualWorld of(Rule... rules) {
        BubbleConfig config = new BubbleConfig().id(new UUID(0xb, 1));
        List.of(rules).forEach(config::rule);
        return new VirtualWorld(config);
    }

    private Bubble start(BubbleConfig config, InetSocketAddress at) {
        Bubble started = new Bubble(config.random(random.split()).log(log::add));
        hosts.add(at, started);
        run(SETTLING);
        return started;
    }

    private void carry(InetSocketAddress from, InetSocketAddress to, byte[] datagram) {
        hosts.schedule(hosts.now() + LATENCY_NANOS, () -> hosts.deliver(from, to, datagram));
    }

    /** The bubble that participants join. */
    public Bubble bubble() {
        return bubble;
    }

    /** Starts another bubble, and links it with its centre at a point of the first. */
    public Bubble addNeighbour(BubbleConfig config, Vec3 center) throws IOException {
        InetSocketAddress at = hosts.nextAddress();
        Bubble neighbour = start(config, at);
        await(bubble.attach(at, neighbour.id(), center));
        return neighbour;
    }

    /** Joins a participant with its avatar at the origin. Throws {@link dev.vwip.participant.RefusedException}. */
    public Participant join(String name) throws IOException {
        return join(JoinOptions.as(name));
    }

    /** The same with options, whose source of randomness is replaced. */
    public Participant join(JoinOptions options) throws IOException {
        Participant participant =
                new Participant(address, MxpUrl.of(address, bubble.id()), options.random(random.split()));
        List<String> reasons = new ArrayList<>();
        refusals.put(participant, reasons);
        participant.addListener(new ParticipantListener() {
            @Override
            public void onEvent(Event event) {}

            @Override
            public void onRefused(String reason) {
                reasons.add(reason);
            }
        });
        hosts.add(hosts.nextAddress(), participant);
        await(participant.ready());
        return participant;
    }

    /**
     * Runs until a request is answered, and a tenth of a second more, so that everyone has heard what came of it. Gives its
     * result, or throws its failure, such as a {@link dev.vwip.participant.RefusedException}.
     *
     * @throws AssertionError if there is no answer in a virtual minute
     */
    public <T> T await(CompletableFuture<T> request) throws IOException {
        try {
            return hosts.await(request);
        } finally {
            run(SETTLING);
        }
    }

    /** Lets time pass. */
    public void run(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("time cannot run backwards");
        }
        hosts.run(time.toNanos());
    }

    /** The virtual clock. */
    public Instant now() {
        return Instant.ofEpochSecond(0, hosts.now());
    }

    /** The first bubble's oldest object of that name, with all its properties. */
    public Optional<Snapshot> find(String name) {
        return bubble.objects().stream()
                .map(BubbleStatus.Resident::object)
                .filter(object -> object.name().equals(name))
                .findFirst();
    }

    /** The reasons that a participant was given for refusals that have no future, such as those of movements. */
    public List<String> refusals(Participant participant) {
        return List.copyOf(refusals.getOrDefault(participant, List.of()));
    }

    /** What the bubbles have logged, the failures of rules and systems included. */
    public List<String> log() {
        return List.copyOf(log);
    }
}
