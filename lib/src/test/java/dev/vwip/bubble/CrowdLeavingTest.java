package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A crowd whose leaves all arrive before the bubble's next poll. */
class CrowdLeavingTest {
    private static final int CROWD = 150;

    private final TestBubble stage = new TestBubble();
    private final RawPeer stayer = stage.raw().enter(0);
    private final List<RawPeer> crowd = new ArrayList<>();

    CrowdLeavingTest() {
        Stream.generate(stage::raw).limit(CROWD).forEach(crowd::add);
        crowd.forEach(peer -> peer.send(peer.joinRequest(Ids.NIL, "", "raw", "")));
        stage.network.run(500);
        crowd.forEach(peer -> peer.send(new Mxp.InjectRequest(RawPeer.object(peer.avatarId, 0))));
        stage.network.run(1000);
        assertThat(stayer.reader.objects).hasSize(CROWD + 1);
        crowd.forEach(peer -> deliver(peer, new Mxp.LeaveRequest()));
    }

    private void deliver(RawPeer peer, Message message) {
        byte[] datagram = peer.datagrams(message).get(0);
        stage.bubble.receive(peer.address, datagram, datagram.length, stage.network.now());
    }

    @Test
    void itIsClearedUpInTurnsAndWhoStaysIsToldOfEach() {
        assertThat(stage.bubble.objects()).hasSizeBetween(CROWD / 2, CROWD);

        stage.network.run(3000);

        assertThat(stage.bubble.objects()).hasSize(1);
        assertThat(stage.bubble.status().participants()).hasSize(1);
        assertThat(stayer.all(Mxp.DisappearanceEvent.class)).hasSize(CROWD).doesNotHaveDuplicates();
        assertThat(crowd).allMatch(peer -> peer.all(Mxp.LeaveResponse.class).size() == 1);
        assertThat(stage.log).filteredOn("raw left"::equals).hasSize(CROWD);
    }

    @Test
    void oneWhoJoinsAgainBeforeItsTurnGetsItsIdBack() {
        RawPeer last = crowd.get(CROWD - 1);
        RawPeer again = stage.raw();
        deliver(again, last.joinRequest(Ids.NIL, "", "raw", ""));
        stage.network.run(3000);
        again.ask(new Mxp.InjectRequest(RawPeer.object(last.avatarId, 7)), Mxp.InjectResponse.class);

        assertThat(again.all(Mxp.JoinResponse.class).get(0).participantId())
                .isEqualTo(last.all(Mxp.JoinResponse.class).get(0).participantId());
        assertThat(stayer.reader.objects).hasSize(2);
        assertThat(stayer.seen(last.avatarId).location().x()).isEqualTo(7);
    }

    @Test
    void aBubbleThatStopsFirstClearsUpAfterThemAll() throws Exception {
        stage.network.await(stage.bubble.stop());

        assertThat(stage.log).filteredOn("raw left"::equals).hasSize(CROWD);
    }
}
