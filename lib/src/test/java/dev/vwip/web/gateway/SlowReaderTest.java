package dev.vwip.web.gateway;

import static dev.vwip.web.gateway.JsonSocket.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.bubble.BubbleConfig;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SlowReaderTest {
    private static final String LONG_LINE = "x".repeat(200_000);

    @AutoClose
    private final ServedBubble served = new ServedBubble(new BubbleConfig());

    private final Participant bob = served.joinByUdp("bob");
    private final JsonSocket slow = served.join("slow");

    SlowReaderTest() throws IOException {}

    @Test
    void itLosesStaleMovementsAndNothingElseAndDelaysNobody() {
        slow.setReading(false);
        // More than the kernel holds.
        for (int i = 0; i < 40; i++) {
            bob.sayConfirmed(LONG_LINE, 0).join();
        }
        JsonSocket quick = served.join("quick");

        for (int step = 1; step <= 10; step++) {
            int x = step;
            bob.move(bob.avatarId(), new Vec3(x, 0, 0));
            until(() -> quick.moves().stream().anyMatch(move -> move.get(1).asInt() == x));
        }
        bob.sayConfirmed("last", 0).join();
        quick.await(message -> message.path("text").asText().equals("last"));
        slow.setReading(true);

        until(() -> !slow.moves().isEmpty());
        assertThat(slow.moves()).allMatch(move -> move.get(1).asInt() == 10);
        assertThat(slow.received).filteredOn(message -> message.has("text")).hasSize(41);
    }

    @Test
    void oneThatNeverReadsIsDropped() {
        UUID sign = bob.inject(Attributes.named("sign").payload(Payload.text(LONG_LINE)))
                .join()
                .id();
        slow.setReading(false);

        for (int i = 0; i < 400 && bob.find("slow").isPresent(); i++) {
            bob.modify(sign, new Attributes().mass(i + 1)).join();
        }

        until(() -> bob.find("slow").isEmpty());
    }
}
