package dev.vwip.metadata;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MetadataTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private final Metadata metadata = new Metadata();

    record Armour(String kind, float weight) {}

    @Test
    void storesTypedValuesAsJson() {
        metadata.set("armour", new Armour("mail", 0.1f));
        assertThat(metadata.toJson()).hasToString("{\"armour\":{\"kind\":\"mail\",\"weight\":0.1}}");
        assertThat(metadata.get("armour", Armour.class)).contains(new Armour("mail", 0.1f));
        assertThat(metadata.get("shield", Armour.class)).isEmpty();
        assertThatThrownBy(() -> metadata.get("armour", Integer.class))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("component 'armour' is not of type Integer");
    }

    @Test
    void drainsOnlyWhatChangedAndCallsBackOnceBetweenDrains() {
        AtomicInteger calls = new AtomicInteger();
        Metadata watched = new Metadata(calls::incrementAndGet);
        List.of("a", "b", "c").forEach(name -> watched.set(name, 1));
        assertThat(watched.drainChanges()).hasToString("{\"a\":1,\"b\":1,\"c\":1}");
        watched.set("a", 1L);
        watched.remove("absent");
        assertThat(watched.hasChanges()).isFalse();
        assertThat(calls).hasValue(1);
        watched.set("b", 2);
        watched.remove("c");
        assertThat(watched.drainChanges()).hasToString("{\"b\":2,\"c\":null}");
        assertThat(calls).hasValue(2);
    }

    @Test
    void aValueIsUnchangedAfterItHasCrossedTheWire() throws IOException {
        metadata.merge(JSON.readTree("{\"armour\":{\"weight\":0.1,\"kind\":\"mail\"}}"));
        metadata.drainChanges();
        metadata.set("armour", new Armour("mail", 0.1f));
        assertThat(metadata.hasChanges()).isFalse();
    }

    @Test
    void treesAreCopiedInAndOut() {
        ObjectNode tree = JSON.createObjectNode().put("n", 1);
        metadata.set("tree", tree);
        tree.put("n", 2);
        metadata.get("tree", ObjectNode.class).orElseThrow().put("n", 3);
        metadata.toJson().withObjectProperty("tree").put("n", 4);
        assertThat(metadata.toJson()).hasToString("{\"tree\":{\"n\":1}}");
    }

    @Test
    void anObserverThatMergesEveryDrainEndsUpEqual() throws IOException {
        Random random = new Random(1);
        Metadata observer = new Metadata();
        for (int round = 0; round < 500; round++) {
            for (int i = random.nextInt(5); i > 0; i--) {
                metadata.set("c" + random.nextInt(6), random.nextInt(3));
                metadata.remove("c" + random.nextInt(12));
            }
            observer.merge(JSON.readTree(metadata.drainChanges().toString()));
            assertThat(observer.toJson()).isEqualTo(metadata.toJson());
        }
    }

    @Test
    void theSizeLimitIsThatOfTheWrittenJson() throws IOException {
        metadata.set("mixed", Map.of("é\n", List.of(1, 2.5, true, List.of(), Map.of())));
        metadata.set("pad", "");
        int room = Metadata.MAX_BYTES - JSON.writeValueAsBytes(metadata.toJson()).length;
        metadata.set("pad", "x".repeat(room));
        assertThatThrownBy(() -> metadata.set("pad", "x".repeat(room + 1)))
                .hasMessage("an object's metadata takes at most 16384 bytes, not 16385");
    }

    @Test
    void aRefusedMergeChangesNothing() throws IOException {
        ObjectNode many = JSON.createObjectNode();
        for (int i = 0; i <= Metadata.MAX_COMPONENTS; i++) {
            many.put("c" + i, i);
        }
        for (JsonNode bad : List.of(
                many,
                JSON.readTree("[1]"),
                JSON.readTree("{\"a\":1,\"position\":[0,0,0]}"),
                JSON.readTree("{\"a\":1,\"\":1}"),
                JSON.readTree("{\"a\":1,\"" + "n".repeat(65) + "\":1}"),
                JSON.readTree("{\"a\":1,\"b\":1e999}"),
                JSON.readTree("{\"a\":\"\\ud800\"}"),
                JSON.readTree("{\"a\":" + "[".repeat(33) + "]".repeat(33) + "}"))) {
            assertThatThrownBy(() -> metadata.merge(bad)).isInstanceOf(BadInputException.class);
        }
        assertThat(metadata.isEmpty()).isTrue();
        assertThat(metadata.hasChanges()).isFalse();
    }

    @Test
    void theViewJoinsDerivedStoredAndSchemaComponents() {
        Thing crate = Thing.prop();
        ((ObjectNode) crate.state()).put("label", "Crate").put("health", 1).put("position", "top shelf");
        crate.metadata().set("health", 7);
        assertThat(MetadataView.of(crate)).hasToString("{\"position\":[1.0,2.0,3.5],\"health\":7,\"label\":\"Crate\"}");
        assertThat(MetadataView.of(Thing.avatar(0, 0, 0, 1)))
                .hasToString("{\"position\":[1.0,2.0,3.5],\"username\":\"ada\",\"direction\":[0.0,0.0,-1.0]}");
    }

    @Test
    void directionFollowsTheRightHandRule() {
        float half = (float) Math.sqrt(0.5);
        assertThat(direction(0, half, 0, half)).as("a quarter turn left").hasToString("[-1.0,0.0,0.0]");
        assertThat(direction(half, 0, 0, half)).as("looking up").hasToString("[0.0,1.0,0.0]");
        assertThat(direction(0, 0, half, half)).as("a roll").hasToString("[0.0,0.0,-1.0]");
        assertThat(direction(0, 3, 0, 0)).as("about-face, not normalised").hasToString("[0.0,0.0,1.0]");
        assertThat(direction(0, 0, 0, 0)).as("no orientation").hasToString("[0.0,0.0,-1.0]");
    }

    private static JsonNode direction(float... orientation) {
        return MetadataView.of(Thing.avatar(orientation)).get("direction");
    }
}
