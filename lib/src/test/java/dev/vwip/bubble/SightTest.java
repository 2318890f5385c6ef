package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SightTest {
    private final TestBubble stage = new TestBubble(new BubbleConfig().awareness(100));

    @Test
    void anObjectEntersAtTheAwarenessRadiusAndLeavesFurtherOut() throws IOException {
        Participant ada = stage.join("ada", 0);
        Participant bob = stage.join("bob", 101);
        List<Boolean> seen = new ArrayList<>();

        for (float x : new float[] {100.5f, 99.5f, 109, 99, 109, 111, 101}) {
            bob.move(bob.avatarId(), new Vec3(x, 0, 0));
            stage.network.run(2000);
            seen.add(ada.find("bob").isPresent());
        }

        assertThat(seen).containsExactly(false, true, true, true, true, false, false);
    }

    @Test
    void physicalAndAwarenessBoundsBothCount() throws IOException {
        Participant ada = stage.join("ada", 0);
        Participant bob = stage.join("bob", 800);
        stage.done(bob.inject(Attributes.named("mountain").at(0, 0, 5000).radius(4950)));
        assertThat(ada.find("mountain")).isPresent();
        assertThat(ada.find("bob")).isEmpty();

        UUID camera = stage.done(
                        ada.inject(Attributes.named("camera").at(790, 0, 0).awareness(20)))
                .id();
        assertThat(ada.find("bob")).isPresent();
        stage.done(ada.eject(camera));
        assertThat(ada.find("bob")).isEmpty();
    }

    @Test
    void theLastPositionArrivesWhenEveryUnguaranteedDatagramIsLost() throws IOException {
        Participant ada = stage.join("ada", 0);
        Participant bob = stage.join("bob", 0);
        RawPeer plain = stage.raw().enter(0);
        stage.network.drop(
                datagram -> datagram.read().guaranteedFlag() == 0 && !datagram.carries(MessageType.ACKNOWLEDGE));

        ada.move(ada.avatarId(), new Vec3(1.2345f, 0, 0));
        stage.network.run(1200);

        assertThat(bob.find("ada").orElseThrow().location().x()).isEqualTo(1.2345f);
        assertThat(plain.seen(ada.avatarId()).location().x()).isEqualTo(1.2345f);
    }

    @Test
    void whenAWholeCrowdStopsItsLastPosesAreSpreadOverTime() throws IOException {
        Participant ada = stage.join("ada", 0);
        List<RawPeer> watchers =
                IntStream.range(0, 50).mapToObj(i -> stage.raw().enter(0)).toList();
        List<CompletableFuture<Snapshot>> injected = IntStream.range(0, 400)
                .mapToObj(i -> ada.inject(new Attributes()))
                .toList();
        stage.network.run(2000);
        Map<Long, Integer> guaranteedBy50Ms = new HashMap<>();
        stage.network.onSend(datagram -> {
            for (PacketReader packet = datagram.read(); packet.guaranteed() && packet.nextFrame(); ) {
                guaranteedBy50Ms.merge(stage.network.now() / 50_000_000, 1, Integer::sum);
            }
        });

        injected.forEach(object -> ada.move(object.join().id(), new Vec3(1, 0, 0)));
        stage.network.run(2000);

        assertThat(Collections.max(guaranteedBy50Ms.values())).isLessThan(7000);
        assertThat(watchers)
                .allMatch(watcher -> watcher.all(Mxp.MovementEvent.class).size() == 2 * 400);
    }

    @Test
    void aStillWorldCostsNothingButKeepalives() throws IOException {
        Participant ada = stage.join("ada", 0);
        RawPeer peer = stage.rawExtended().enter(0);
        ada.move(ada.avatarId(), new Vec3(1, 0, 0));
        stage.network.run(2000);
        peer.forget();

        ada.move(ada.avatarId(), new Vec3(1, 0, 0));
        stage.network.run(10_000);

        assertThat(peer.story()).isEmpty();
    }

    @Test
    void aThrottledPeerGetsTheNearestMostOftenAndDelaysNobody() throws IOException {
        Participant ada = stage.join("ada", 0);
        List<UUID> ids = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            ids.add(stage.done(ada.inject(new Attributes().at(2 + 2 * i, 0, 0))).id());
        }
        RawPeer slow = stage.raw().enter(0);
        RawPeer fast = stage.raw().enter(0);
        slow.send(new Mxp.Throttle(4000));
        stage.network.run(100);
        slow.bytesReceived = 0;

        for (int step = 1; step <= 100; step++) {
            for (int i = 0; i < ids.size(); i++) {
                ada.move(ids.get(i), new Vec3(2 + 2 * i, step / 100f, 0));
            }
            stage.network.run(100);
        }

        assertThat(slow.bytesReceived).isBetween(30_000, 42_000);
        assertThat(fast.all(Mxp.MovementEvent.class)).hasSize(4000);
        assertThat(updates(slow, ids.get(0))).isGreaterThan(4 * updates(slow, ids.get(39)));
        assertThat(updates(slow, ids.get(39))).isPositive();
        stage.network.run(3000);
        assertThat(ids).allMatch(id -> slow.seen(id).location().y() == 1);
    }

    private static long updates(RawPeer peer, UUID id) {
        return peer.all(Mxp.MovementEvent.class).stream()
                .filter(event -> event.objectIndex() == peer.seen(id).index())
                .count();
    }

    @Test
    void aPeerThatFallsBehindGetsTheNewestStateAndNotEveryOne() throws IOException {
        Participant ada = stage.join("ada", 0);
        RawPeer peer = stage.raw().enter(0);
        peer.forget();
        peer.acknowledges = false;

        for (int i = 1; i <= 300; i++) {
            stage.network.await(ada.modify(ada.avatarId(), new Attributes().mass(i)));
        }
        peer.acknowledges = true;
        stage.network.run(2000);

        assertThat(peer.all(Mxp.PerceptionEvent.class))
                .hasSizeLessThan(20)
                .map(event -> event.object().mass())
                .isSorted()
                .endsWith(300f);
    }
}
