package dev.vwip.transport.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.transport.Counter;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SessionTest extends SessionPair {
    @Property(seed = "1", tries = 90)
    void everyMessageArrivesOnceWholeAndInTheOrderAskedFor(
            @ForAll long seed, @ForAll @IntRange(max = 2) int extension) {
        connect(seed, extension);
        Random random = new Random(seed);
        network.faults(0.2, 0.1, Duration.ofMillis(80));
        network.onSend(datagram -> assertThat(datagram.bytes().length).isLessThanOrEqualTo(1200));
        int[] sizes =
                random.ints(200, 0, 13).map(bits -> random.nextInt(1 << bits)).toArray();

        for (int i = 0; i < sizes.length; i++) {
            client.send(random.nextInt(8), i, sizes[i], i == 50 ? Order.FIRST : i == 150 ? Order.LAST : Order.LANE);
            network.run(random.nextInt(10));
        }
        network.run(120_000);

        List<Integer> arrived =
                server.actions.stream().map(action -> (int) action.radius()).toList();
        assertThat(arrived).hasSize(200).doesNotHaveDuplicates();
        assertThat(server.actions).allMatch(action -> action.payload().data().length == sizes[(int) action.radius()]);
        assertThat(arrived.subList(0, arrived.indexOf(50))).allMatch(number -> number < 50);
        assertThat(arrived.subList(arrived.indexOf(150), 200)).allMatch(number -> number >= 150);
        server.actions.stream()
                .filter(action -> action.radius() != 50)
                .collect(Collectors.groupingBy(Mxp.ActionEvent::name))
                .values()
                .forEach(lane -> assertThat(lane).map(Mxp.ActionEvent::radius).isSorted());
    }

    @Test
    void resendsBackOffToASecondAndStopAtTenForAPeerThatNeverAcknowledges() {
        connect(1);
        List<Long> sentAt = new ArrayList<>();
        network.onSend(datagram -> sentAt.addAll(
                datagram.carries(MessageType.ACTION_EVENT) ? List.of(network.now() / 10_000_000) : List.of()));
        network.drop(datagram -> datagram.from().equals(serverAddress) && datagram.carries(MessageType.ACKNOWLEDGE));

        client.send(1, 1, 1, Order.LANE);
        network.run(20_000);

        assertThat(IntStream.range(1, sentAt.size()).mapToLong(i -> sentAt.get(i) - sentAt.get(i - 1)))
                .containsExactly(10L, 20L, 40L, 80L, 100L, 100L, 100L, 100L, 100L, 100L);
        assertThat(server.actions).hasSize(1);
        assertThat(client.end).isEqualTo(Session.End.UNACKNOWLEDGED);
        assertThat(client.counters.snapshot().get(Counter.GUARANTEED_LOST)).isPositive();
    }

    @Test
    void aSlowPathIsMeasuredAndNotFloodedWithResends() {
        connect(1);
        network.faults(0, 0, Duration.ofMillis(400));

        for (int i = 0; i < 200; i++) {
            client.send(i, i, 1, Order.LANE);
            network.run(200);
        }

        assertThat(client.counters.snapshot().get(Counter.RESENDS)).isLessThan(40);
        assertThat(client.session.roundTripNanos()).isBetween(200_000_000L, 600_000_000L);
    }

    @Test
    void keepalivesHoldAnIdleSessionAndFiveSilentSecondsEndIt() {
        connect(1);
        network.run(60_000);
        assertThat(client.end).isNull();
        assertThat(client.counters.snapshot().get(Counter.DATAGRAMS_SENT)).isBetween(30L, 45L);

        client.send(1, 1, 1, Order.LANE);
        network.run(10);
        network.remove(serverAddress);
        network.run(4900);
        assertThat(client.end).isNull();
        network.run(200);
        assertThat(client.end).isEqualTo(Session.End.SILENCE);
        assertThat(client.sessions.rememberedCount()).isZero();
    }

    @Test
    void patienceDelaysOnlyTheFirstResend() {
        connect(1);
        List<Long> sentAt = new ArrayList<>();
        network.onSend(datagram -> sentAt.addAll(
                datagram.carries(MessageType.ACTION_EVENT) ? List.of(network.now() / 10_000_000) : List.of()));
        network.drop(datagram -> datagram.from().equals(serverAddress));

        client.sessions.setPatience(300_000_000);
        client.send(1, 1, 1, Order.LANE);
        network.run(700);

        assertThat(sentAt.stream().map(time -> time - sentAt.get(0))).containsExactly(0L, 40L, 60L);
    }

    @Test
    void aRunOfIdsIsRememberedLikeAnyOthers() {
        SeenIds seen = new SeenIds(16);
        int first = Integer.MAX_VALUE - 30;
        assertThat(seen.addIfNext(1)).isFalse();
        seen.add(first);
        assertThat(IntStream.rangeClosed(1, 40).boxed()).allMatch(i -> seen.addIfNext(first + i));
        assertThat(seen.addIfNext(first + 40) || seen.addIfNext(first + 42)).isFalse();

        assertThat(IntStream.of(24, 25, 40, 41).mapToObj(i -> seen.check(first + i)))
                .containsExactly(
                        SeenIds.Verdict.FORGOTTEN,
                        SeenIds.Verdict.REPEATED,
                        SeenIds.Verdict.REPEATED,
                        SeenIds.Verdict.FRESH);
    }

    @Test
    void seenIdsHaveGapsWrapAndAreBounded() {
        SeenIds seen = new SeenIds(16);
        IntStream.of(5, 1, 3, 0, 2, 4, 15, 7, 6, 8, 9, 10, 11, 12, 14, 16, 17)
                .forEach(i -> seen.add(Integer.MAX_VALUE - 5000 + 1000 * i));

        assertThat(IntStream.of(0, 1, 13, 17, 18).mapToObj(i -> seen.check(Integer.MAX_VALUE - 5000 + 1000 * i)))
                .containsExactly(
                        SeenIds.Verdict.FORGOTTEN,
                        SeenIds.Verdict.REPEATED,
                        SeenIds.Verdict.FRESH,
                        SeenIds.Verdict.REPEATED,
                        SeenIds.Verdict.FRESH);
    }
}
