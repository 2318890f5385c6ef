package dev.vwip.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.rules.Plugin;
import dev.vwip.simulation.VirtualWorld;
import dev.vwip.table.Table;
import dev.vwip.testkit.PluginJars;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteAccessTest {
    private static final Table KNIGHT = Table.parse("knight.xml", """
            <vwipschema target="entity" version="1.0">
              <struct name="slot">
                <property nid="1"><name>item</name><type>string</type></property>
                <property nid="2" writer="bubble"><name>level</name><type>uint8</type><default>1</default></property>
              </struct>
              <property nid="1"><name>motto</name><type>string</type><default>Onward</default></property>
              <property nid="2" writer="bubble"><name>scores</name><type of="int32">map</type></property>
              <property nid="3"><name>bag</name><type of="slot">list</type><default>[]</default></property>
              <optional><property nid="4" writer="bubble"><name>lives</name><type>uint8</type></property></optional>
            </vwipschema>""".getBytes(UTF_8));

    private final TestBubble at = new TestBubble(config().ownComponent("rank"));
    private final Participant ada = at.join("ada", 0);
    private final Participant janitor = at.join("janitor", 0);

    WriteAccessTest() throws IOException {}

    private static BubbleConfig config() {
        return new BubbleConfig()
                .authenticator((name, secret) -> CompletableFuture.completedFuture(
                        name.equals("janitor") ? Authenticator.Access.DAEMON : Authenticator.Access.PARTICIPANT));
    }

    private static Attributes knight() {
        return Attributes.named("knight").schema(KNIGHT).set("scores", Table.parseJson("{}"));
    }

    private UUID decoratedKnight() throws IOException {
        UUID id = at.done(ada.inject(knight().set("bag", Table.parseJson("[{\"item\":\"axe\"},{\"item\":\"rope\"}]"))))
                .id();
        at.done(janitor.modify(
                id,
                new Attributes()
                        .set("scores.joust", 7)
                        .set("bag.0.level", 9)
                        .set("lives", 0)
                        .metadata("rank", 2)));
        return id;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"scores|{\"a\":1}|scores", "lives|3|lives", "bag|[{\"item\":\"axe\",\"level\":2}]|bag.0.level"})
    void anObjectStartsWithNothingThatTheBubbleWrites(String property, String json, String blamed) {
        assertThatThrownBy(() -> at.done(ada.inject(knight().set(property, Table.parseJson(json)))))
                .hasMessageContaining("only the bubble writes '" + blamed + "'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "scores.joust|8|scores",
                "scores|{}|scores",
                "lives|null|lives",
                "bag.1.level|9|bag.1.level",
                "bag|[]|bag.0.level",
                "bag.2|{\"item\":\"x\",\"level\":9}|bag.2.level"
            })
    void theOwnerCannotChangeItAtAnyDepth(String path, String json, String blamed) throws IOException {
        UUID id = decoratedKnight();
        JsonNode before = ada.find(id).orElseThrow().state();

        assertThatThrownBy(() -> at.done(ada.modify(id, new Attributes().set(path, Table.parseJson(json)))))
                .hasMessageEndingWith("only the bubble writes '" + blamed + "'");
        assertThat((JsonNode) at.done(ada.examine(id)).state())
                .isEqualTo(before)
                .isEqualTo(ada.find(id).orElseThrow().state());
    }

    @Test
    void theOwnerChangesEverythingElse() throws IOException {
        UUID id = decoratedKnight();
        at.done(ada.modify(
                id,
                new Attributes()
                        .set("motto", "Back")
                        .set("bag.1", Table.parseJson("null"))
                        .metadata("mood", "glad")));

        assertThat(janitor.find(id).orElseThrow().view().toString())
                .contains("Back", "glad", "\"joust\":7", "\"rank\":2")
                .doesNotContain("rope");
        assertThatThrownBy(() -> at.done(ada.modify(id, new Attributes().metadata("rank", Table.parseJson("null")))))
                .hasMessageEndingWith("only the bubble writes 'rank'");
    }

    @Test
    void aPlainPeersWholePayloadIsHeldToItToo() throws IOException {
        decoratedKnight();
        Participant plain = at.join(JoinOptions.as("plain").plain(true).table(KNIGHT));
        UUID id = at.done(plain.inject(knight())).id();

        assertThatThrownBy(() -> at.done(plain.modify(id, new Attributes().set("lives", 9))))
                .hasMessageContaining("unauthorized");
        at.done(plain.modify(id, new Attributes().set("motto", "Back")));
    }

    @Test
    void afterARestartTheObjectComesBackWithoutWhatTheBubbleWrote() throws IOException {
        UUID id = decoratedKnight();
        at.network.add(
                at.address,
                new Bubble(config().ownComponent("rank").id(TestBubble.ID).random(at.network.random())));
        at.network.run(30_000);

        assertThat(at.done(ada.examine(id)).view().toString())
                .contains("\"scores\":{}", "{\"item\":\"axe\",\"level\":1}")
                .doesNotContain("rank");
    }

    @Test
    void theHealthExampleOwnsHealth(@TempDir Path folder) throws IOException {
        VirtualWorld world = new VirtualWorld(new BubbleConfig().plugin(Plugin.load(PluginJars.health(folder))));
        Participant cheat = world.join(JoinOptions.as("cheat").avatar(new Attributes().metadata("health", 9000)));

        assertThatThrownBy(() -> world.await(cheat.modify(cheat.avatarId(), new Attributes().metadata("health", 9000))))
                .hasMessageEndingWith("only the bubble writes 'health'");
        assertThat(world.find("cheat").orElseThrow().view().path("health").asInt())
                .isEqualTo(100);
    }
}
