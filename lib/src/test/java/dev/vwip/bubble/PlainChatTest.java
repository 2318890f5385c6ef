package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The form in which a plain peer gets chat. */
class PlainChatTest {
    /** Field 1 with a length, that length, and "hé" in UTF-8. */
    private static final Payload GPB = new Payload("GPB", 0, 0, new byte[] {0x0a, 3, 'h', (byte) 0xc3, (byte) 0xa9});

    private static final Payload TEXT = Payload.text("hé");

    private static Payload heard(TestBubble stage, RawPeer listener, String action, Payload sent) {
        RawPeer speaker = stage.raw().enter(0);
        speaker.send(new Mxp.ActionEvent(action, speaker.avatarId, 0, sent));
        listener.forget();
        stage.network.run(100);
        return listener.all(Mxp.ActionEvent.class).get(0).payload();
    }

    private static void say(TestBubble stage, RawPeer peer, Payload words) {
        peer.send(new Mxp.ActionEvent("Chat", peer.avatarId, 0, words));
        stage.network.run(100);
    }

    @Test
    void followsThePeersOwnLastChat() {
        TestBubble stage = new TestBubble();
        RawPeer peer = stage.raw().enter(0);
        assertThat(List.of(heard(stage, peer, "Chat", TEXT), heard(stage, peer, "Chat", GPB)))
                .containsExactly(TEXT, GPB);
        say(stage, peer, GPB);
        assertThat(heard(stage, peer, "Chat", TEXT)).isEqualTo(GPB);
        assertThat(heard(stage, peer, "Wave", TEXT)).isEqualTo(TEXT);
        assertThat(heard(stage, peer, "Chat", Payload.text("x".repeat(300))).data())
                .startsWith(0x0a, 0xac, 0x02, 'x')
                .hasSize(303);
        say(stage, peer, TEXT);
        assertThat(heard(stage, peer, "Chat", GPB)).isEqualTo(TEXT);
    }

    @Test
    void isGpbForASilentViewerWhoseAvatarIsGpb() {
        TestBubble stage = new TestBubble();
        RawPeer viewer = stage.raw();
        viewer.join(Ids.NIL, "", "viewer", "");
        viewer.ask(
                new Mxp.InjectRequest(new ObjectState(
                        viewer.avatarId,
                        0,
                        Ids.NIL,
                        Ids.NIL,
                        "",
                        "",
                        Ids.NIL,
                        Vec3.ZERO,
                        Vec3.ZERO,
                        Vec3.ZERO,
                        Quat.IDENTITY,
                        Quat.ZERO,
                        Quat.ZERO,
                        0,
                        0,
                        GPB)),
                Mxp.InjectResponse.class);
        assertThat(heard(stage, viewer, "Chat", TEXT)).isEqualTo(GPB);
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "GPB", "AS_SENT"})
    void aChosenFormHoldsWhateverThePeerSpeaks(ChatDialect form) {
        TestBubble stage = new TestBubble(new BubbleConfig().plainChat(form));
        RawPeer peer = stage.raw().enter(0);
        say(stage, peer, form == ChatDialect.GPB ? TEXT : GPB);
        assertThat(heard(stage, peer, "Chat", TEXT)).isEqualTo(form == ChatDialect.GPB ? GPB : TEXT);
        assertThat(heard(stage, peer, "Chat", GPB)).isEqualTo(form == ChatDialect.TEXT ? TEXT : GPB);
    }
}
