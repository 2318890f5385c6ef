package dev.vwip.bubble;

import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Vec3;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Three linked bubbles in a triangle, on a simulated network. Its own coordinates are the first bubble's. */
final class Cluster {
    static final float RANGE = 100;
    static final float AWARENESS = 60;
    static final List<Vec3> CENTERS = List.of(Vec3.ZERO, new Vec3(150, 0, 0), new Vec3(75, 0, 130));

    final SimulatedNetwork network;
    final Bubble[] bubbles = new Bubble[CENTERS.size()];
    final InetSocketAddress[] addresses = new InetSocketAddress[CENTERS.size()];

    /** Counts of bubbles that have since restarted. */
    private final Map<Counter, Long> retired = new EnumMap<>(Counter.class);

    private final UnaryOperator<Node> wrapper;

    /** Each bubble joins the network inside the wrapper. */
    Cluster(SimulatedNetwork network, UnaryOperator<Node> wrapper) {
        this.network = network;
        this.wrapper = wrapper;
        Arrays.setAll(addresses, i -> new InetSocketAddress(InetAddress.getLoopbackAddress(), 1253 + 10 * i));
        for (int i = 0; i < bubbles.length; i++) {
            start(i, new UUID(0xb, i + 1));
        }
    }

    /** Each dials the next, and the first two dial each other. */
    void start(int i, UUID id) {
        if (bubbles[i] != null) {
            bubbles[i].status().counters().forEach((counter, count) -> retired.merge(counter, count, Long::sum));
        }
        bubbles[i] = new Bubble(new BubbleConfig()
                .id(id)
                .name("b" + i)
                .range(RANGE)
                .awareness(AWARENESS)
                .random(network.random()));
        network.add(addresses[i], wrapper.apply(bubbles[i]));
        attach(i, (i + 1) % bubbles.length);
        if (i == 1) {
            attach(1, 0);
        }
    }

    private void attach(int from, int to) {
        var unused =
                bubbles[from].attach(addresses[to], Ids.NIL, CENTERS.get(to).minus(CENTERS.get(from)));
    }

    /** Null at any other address. */
    Bubble bubbleAt(InetSocketAddress address) {
        int i = Arrays.asList(addresses).indexOf(address);
        return i < 0 ? null : bubbles[i];
    }

    int indexOf(UUID bubbleId) {
        return IntStream.range(0, bubbles.length)
                .filter(i -> bubbles[i].id().equals(bubbleId))
                .findFirst()
                .orElseThrow();
    }

    /** The sums over all its bubbles, past and present. */
    Map<Counter, Long> counts() {
        Map<Counter, Long> sums = new EnumMap<>(retired);
        for (Bubble bubble : bubbles) {
            bubble.status().counters().forEach((counter, count) -> sums.merge(counter, count, Long::sum));
        }
        return sums;
    }
}
