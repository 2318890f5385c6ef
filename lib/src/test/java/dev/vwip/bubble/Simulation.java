package dev.vwip.bubble;

import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Node;
import dev.vwip.wire.Ids;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One seed's run: three bubbles and thirty participants under loss, duplication, reordering, partitions, restarts, slow
 * and narrow paths, small MTUs and address changes.
 * {@link PlainWatch} and {@link ObjectLedger} check safety throughout, and {@link Verdict} checks convergence once the
 * network has healed.
 */
public final class Simulation {
    private static final int PARTICIPANTS = 30;
    private static final int PATH_FAULTS = 12;
    private static final int STORM_MS = 12_000;
    private static final int CALM_MS = 30_000;

    final SimulatedNetwork network;
    final Cluster cluster;
    final List<Actor> actors = new ArrayList<>();
    final ObjectLedger ledger;
    final PlainWatch watch;
    private final RandomGenerator random;

    Simulation(long seed) {
        this(seed, UnaryOperator.identity());
    }

    private Simulation(long seed, UnaryOperator<Node> bubbleWrapper) {
        network = new SimulatedNetwork(seed);
        random = network.random();
        cluster = new Cluster(network, bubbleWrapper);
        ledger = new ObjectLedger(cluster, actors);
        IntStream.range(0, PARTICIPANTS).forEach(number -> actors.add(new Actor(cluster, ledger, number)));
        watch = new PlainWatch(network, actors);
    }

    /** Runs the seeds from the first argument up to the second, and prints each that fails. */
    public static void main(String[] args) {
        int failed = 0;
        for (long seed = Long.parseLong(args[0]); seed < Long.parseLong(args[1]); seed++) {
            try {
                run(seed);
            } catch (AssertionError e) {
                failed++;
                System.out.println(e.getMessage());
            }
        }
        System.out.println(failed + " seeds failed");
        System.exit(failed == 0 ? 0 : 1);
    }

    static Simulation run(long seed) {
        return run(seed, UnaryOperator.identity());
    }

    static Simulation run(long seed, UnaryOperator<Node> bubbleWrapper) {
        try {
            Simulation simulation = new Simulation(seed, bubbleWrapper);
            simulation.storm();
            new Verdict(simulation).check();
            return simulation;
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("seed " + seed + ": " + e + " at " + e.getStackTrace()[0], e);
        }
    }

    void storm() {
        network.run(300);
        network.faults(0.2, 0.05, Duration.ofMillis(150));
        actors.forEach(actor -> actor.live(actors));
        for (int i = 0; i < 3; i++) {
            network.after(random.nextInt(STORM_MS - 2000), random.nextInt(3) == 0 ? this::restart : this::partition);
        }
        for (int i = 0; i < PATH_FAULTS; i++) {
            network.after(
                    random.nextInt(STORM_MS - 2000), random.nextInt(8) == 0 ? this::hinderBubble : this::hinderActor);
        }
        network.run(STORM_MS);
        actors.forEach(Actor::stop);
        network.heal();
        network.run(CALM_MS);
    }

    /** A crash, or an orderly stop; the bubble may come back under another id. */
    private void restart() {
        int i = random.nextInt(cluster.bubbles.length);
        UUID id = random.nextBoolean() ? cluster.bubbles[i].id() : Ids.random(random);
        ledger.stopped(cluster.bubbles[i]);
        if (random.nextBoolean()) {
            network.remove(cluster.addresses[i]);
        } else {
            var unused = cluster.bubbles[i].stop();
        }
        network.after(random.nextInt(2000), () -> {
            ledger.stopped(cluster.bubbles[i]);
            cluster.start(i, id);
        });
    }

    /** One participant's path turns long, narrow or small until the storm ends, or its NAT gives it a new port. */
    private void hinderActor() {
        SimulatedNetwork.HostPath path = network.path(actors.get(random.nextInt(actors.size())).address);
        switch (random.nextInt(4)) {
            case 0 -> path.roundTrip(Duration.ofMillis(random.nextInt(100, 600)));
            case 1 -> path.bandwidth(32_000L << random.nextInt(4), random.nextInt(3000, 16_000));
            case 2 -> path.mtu(random.nextBoolean() ? 1280 : 1420);
            default -> path.changeSourcePorts();
        }
    }

    /** All of a bubble's peers, its neighbours too, share a queue or a small MTU. */
    private void hinderBubble() {
        SimulatedNetwork.HostPath path = network.path(cluster.addresses[random.nextInt(cluster.addresses.length)]);
        if (random.nextBoolean()) {
            path.bandwidth(1_000_000L << random.nextInt(3), 64_000);
        } else {
            path.mtu(1280);
        }
    }

    /** Cuts some hosts off from a bubble, in one direction or both, often for longer than a session survives. */
    private void partition() {
        InetSocketAddress bubble = cluster.addresses[random.nextInt(cluster.addresses.length)];
        Set<InetSocketAddress> others = Stream.concat(
                        Arrays.stream(cluster.addresses), actors.stream().map(actor -> actor.address))
                .filter(address -> random.nextBoolean())
                .collect(Collectors.toSet());
        BiPredicate<InetSocketAddress, InetSocketAddress> outward =
                (from, to) -> from.equals(bubble) && others.contains(to);
        BiPredicate<InetSocketAddress, InetSocketAddress> inward = (from, to) -> outward.test(to, from);
        BiPredicate<InetSocketAddress, InetSocketAddress> cut =
                List.of(outward, inward, outward.or(inward)).get(random.nextInt(3));
        long until = network.now() + random.nextLong(1_000_000_000L, 9_000_000_000L);
        actors.stream().filter(actor -> others.contains(actor.address)).forEach(actor -> actor.cutOff(until));
        network.partition(cut.and((from, to) -> network.now() < until));
    }
}
