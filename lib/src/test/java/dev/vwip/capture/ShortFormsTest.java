package dev.vwip.capture;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.capture.Listing.Option;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Short batches and packed objects, as a capture shows them. */
class ShortFormsTest {
    @Test
    void everyStepIsShownWhereItWasTaken() throws IOException {
        byte[] capture = WalkStory.record(0);
        Coded decoded = Coded.json(capture);

        assertThat(decoded.summary().skipped()).isEmpty();
        assertThat(locations(decoded)).hasSize(3 * 3 * WalkStory.STEPS).allMatch(ShortFormsTest::wasWalked);
        assertThat(Coded.text(capture, Option.HEX).out())
                .containsPattern("MOVEMENT_BATCH_EVENT.*\n +0 +\\(packed\\) +00 ");
    }

    @Test
    void aLostDatagramTakesNoOtherMovementWithIt() throws IOException {
        Coded decoded = Coded.json(WalkStory.record(0.1));

        assertThat(decoded.summary().skipped()).isEmpty();
        assertThat(locations(decoded)).hasSizeBetween(350, 440).allMatch(ShortFormsTest::wasWalked);
    }

    @Test
    void aCaptureThatBeginsLateCountsWhatItCannotPlaceAndCatchesUp() throws IOException {
        byte[] late = WalkStory.after(WalkStory.record(0), 1500);
        Coded decoded = Coded.json(late);
        List<Vec3> shown = locations(decoded);

        assertThat(decoded.summary().sound()).isTrue();
        assertThat(decoded.summary().describe()).contains("movements with no earlier pose");
        assertThat(decoded.summary().skipped(Skipped.UNPLACED_MOVEMENT)).isBetween(1L, 3L * 3 * 21);
        assertThat(shown).hasSizeGreaterThan(3 * 3 * 14).allMatch(ShortFormsTest::wasWalked);
    }

    @Test
    void aPackedObjectIsShownAsTheMessageThatItStandsFor() throws IOException {
        byte[] capture = WalkStory.record(0);

        assertThat(Coded.json(capture, Option.PACKETS).out())
                .contains("PACKED_INJECTION_EVENT", "PACKED_PERCEPTION_EVENT");
        assertThat(Coded.json(capture).lines())
                .filteredOn(line -> line.get("type").asText().equals("INJECTION_EVENT"))
                .extracting(line -> line.at("/body/extras/username").asText())
                .contains("turning");
    }

    @Test
    void linesEncodeToTheSameMessagesAgain() throws IOException {
        String lines = Coded.json(WalkStory.record(0)).out();
        String packed = lines.replace("\"INJECTION_EVENT", "\"PACKED_INJECTION_EVENT");

        assertThat(Coded.json(Coded.encode(packed)).column("/body"))
                .isEqualTo(Coded.json(Coded.encode(lines)).column("/body"));
        assertThat(locations(Coded.json(Coded.encode(lines)))).hasSize(3 * 3 * WalkStory.STEPS);
    }

    private static List<Vec3> locations(Coded decoded) {
        List<Vec3> locations = new ArrayList<>();
        for (JsonNode line : decoded.lines()) {
            for (JsonNode at : line.at("/body/movements").findValues("location")) {
                locations.add(new Vec3(
                        at.get(0).floatValue(),
                        at.get(1).floatValue(),
                        at.get(2).floatValue()));
            }
        }
        return locations;
    }

    private static boolean wasWalked(Vec3 location) {
        return IntStream.range(0, 3 * WalkStory.STEPS)
                .anyMatch(i -> WalkStory.location(i % 3, 1 + i / 3).distance(location) < 0.01);
    }
}
