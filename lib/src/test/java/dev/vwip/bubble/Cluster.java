package dev.vwip.bubble;

import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Vec3;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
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

    Cluster(SimulatedNetwork network) {
        this.network = network;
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
        network.add(addresses[i], bubbles[i]);
        attach(i, (i + 1) % bubbles.length);
        if (i == 1) {
            attach(1, 0);
        }
    }

    private void attach(int from, int to) {
        var unused =
                bubbles[from].attach(addresses[to], Ids.NIL, CENTERS.get(to).minus(CENTERS.get(from)));
    }

    int indexOf(UUID bubbleId) {
        return IntStream.range(0, bubbles.length)
                .filter(i -> bubbles[i].id().equals(bubbleId))
                .findFirst()
                .orElseThrow();
    }

    long count(Counter counter) {
        return retired.getOrDefault(counter, 0L)
                + Arrays.stream(bubbles)
                        .mapToLong(bubble -> bubble.status().counters().get(counter))
                        .sum();
    }
}
