package dev.vwip.bubble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Objects that perceive to a radius of their own. */
class AwarenessTest {
    private final TestBubble stage = new TestBubble(new BubbleConfig().awareness(100));

    @Test
    void aChangeOfAwarenessAloneChangesWhatIsSeen() throws IOException {
        Participant ada = stage.join("ada", 0);
        stage.join("bob", 200);

        stage.done(ada.modify(ada.avatarId(), new Attributes().awareness(300)));
        assertThat(ada.find("bob")).isPresent();
        stage.done(ada.modify(ada.avatarId(), new Attributes().awareness(50)));
        assertThat(ada.find("bob")).isEmpty();
    }

    /** The bubble's own awareness would let a mover stray four metres between looks. */
    @Test
    void aShortSightSeesAMoverBeforeItStops() throws IOException {
        Participant ada = stage.join(JoinOptions.as("ada").avatar(new Attributes().awareness(10)));
        Participant bob = stage.join("bob", 11);

        bob.move(bob.avatarId(), new Vec3(9, 0, 0));
        stage.network.run(200);

        assertThat(ada.find("bob")).isPresent();
    }

    @Test
    void whatTwoEyesSeeDoesNotKeepInViewWhatNeitherSees() throws IOException {
        Participant ada = stage.join("ada", 0);
        stage.join("bob", 90);
        UUID camera = stage.done(ada.inject(new Attributes().at(-50, 0, 0).awareness(100)))
                .id();

        stage.done(ada.modify(ada.avatarId(), new Attributes().at(-50, 0, 0)));

        assertThat(ada.find(camera)).isPresent();
        assertThat(ada.find("bob")).isEmpty();
    }

    @Test
    void aParticipantHasAtMost64ObjectsThatPerceive() throws IOException {
        Participant ada = stage.join("ada", 0);
        for (int sensors = 1; sensors < 64; sensors++) {
            stage.network.await(ada.inject(new Attributes().awareness(5)));
        }

        assertThatThrownBy(() -> stage.done(ada.inject(new Attributes().awareness(5))))
                .isInstanceOf(RefusedException.class);
        assertThat(stage.count(Counter.LIMIT_OBJECTS)).isOne();
        stage.done(ada.inject(Attributes.named("blind")));
    }
}
