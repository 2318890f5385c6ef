package dev.vwip.replay.recorded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.capture.RecordedWorld;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.participant.Participant;
import java.io.IOException;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CrowdReaderTest {
    private static final int OBJECTS = 200;

    @Test
    void objectsThatComeAndGoLeaveRoom() throws IOException {
        assertThat(read(true).participants)
                .hasSize(10)
                .allSatisfy(participant -> assertThat(participant.heardAt).hasSizeGreaterThan(OBJECTS));
    }

    @Test
    void objectsThatStayInViewFillTheBudget() {
        assertThatThrownBy(() -> read(false)).hasMessageContaining("too large to replay");
    }

    private static RecordedCrowd read(boolean ejected) throws IOException {
        RecordedWorld world = new RecordedWorld(1);
        Participant owner = world.join("owner", false);
        for (int i = 0; i < 9; i++) {
            world.join("onlooker" + i, false);
        }
        for (int i = 0; i < OBJECTS; i++) {
            UUID spark = world.prop(owner, "spark");
            world.network.run(50);
            if (ejected) {
                world.network.await(owner.eject(spark));
            }
        }
        try (WorldHistory history = RecordedWorld.history(world.capture())) {
            return new CrowdReader(history, history.bubbles(), true, 700_000).read();
        }
    }
}
