package dev.vwip.bubble;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.table.Table;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Watches every datagram for the values of owner-only properties, whichever message they might be in. */
class PrivacyTest {
    private static final Table DIARY = Table.parse("diary.xml", """
            <vwipschema target="entity" version="1.0">
              <struct name="page">
                <property nid="1"><name>title</name><type>string</type></property>
                <property nid="2" visibility="owner"><name>note</name><type>string</type></property>
              </struct>
              <property nid="1"><name>cover</name><type>string</type></property>
              <property nid="2" visibility="owner"><name>pin</name><type>string</type></property>
              <property nid="3"><name>pages</name><type of="page">list</type></property>
            </vwipschema>""".getBytes(UTF_8));

    private final TestBubble west = new TestBubble(config());
    private final List<SimulatedNetwork.Datagram> sent = new ArrayList<>();
    private final TestBubble east;
    private final Participant ada;
    private final Participant bob;
    private final Participant plain;
    private final Participant janitor;
    private final RawPeer firstRelease;
    private final UUID diary;

    PrivacyTest() throws IOException {
        west.network.onSend(sent::add);
        east = west.neighbour(config(), 150);
        ada = west.join("ada", 90);
        bob = west.join("bob", 90);
        janitor = west.join("janitor", 90);
        plain = west.join(JoinOptions.as("plain").plain(true).table(DIARY).avatar(new Attributes().at(90, 0, 0)));
        firstRelease = west.rawExtended().enter(90);
        diary = west.done(ada.inject(Attributes.named("diary")
                        .at(90, 0, 0)
                        .schema(DIARY)
                        .set("cover", "red")
                        .set("pin", "SECRET-pin")
                        .set("pages", Table.parseJson("[{\"title\":\"May\",\"note\":\"SECRET-note\"}]"))))
                .id();
    }

    private static BubbleConfig config() {
        return new BubbleConfig()
                .range(100)
                .authenticator((name, secret) -> CompletableFuture.completedFuture(
                        name.equals("janitor") ? Authenticator.Access.DAEMON : Authenticator.Access.PARTICIPANT));
    }

    /** Whom the bubbles have sent a text. */
    private Set<String> told(String text) {
        Map<InetSocketAddress, String> names = new HashMap<>(Map.of(west.address, "west", east.address, "east"));
        Stream.of(west, east)
                .flatMap(at -> at.bubble.status().participants().stream())
                .forEach(member -> names.put(member.address(), member.identifier()));
        return sent.stream()
                .filter(datagram ->
                        datagram.from().equals(west.address) || datagram.from().equals(east.address))
                .filter(datagram -> new String(datagram.bytes(), ISO_8859_1).contains(text))
                .map(datagram -> names.getOrDefault(datagram.to(), "one who has gone"))
                .collect(Collectors.toSet());
    }

    private String stateAt(Participant participant) {
        return participant.find(diary).orElseThrow().state().toString();
    }

    @Test
    void eventsDeltasAndExaminationsKeepThemFromAllButTheOwnerAndDaemons() throws IOException {
        Participant nextDoor = east.join("eve", -50);
        west.done(ada.modify(
                diary,
                new Attributes().set("cover", "blue").set("pin", "SECRET-2").set("pages.0.note", "SECRET-3")));
        west.done(ada.modify(
                diary,
                new Attributes().set("cover", "green").set("pin", "SECRET-4").in(Duration.ofSeconds(1))));
        west.network.run(1500);
        Participant late = west.join("late", 90);

        for (Participant other : List.of(bob, plain, late, nextDoor)) {
            assertThat(stateAt(other)).isEqualTo("{\"cover\":\"green\",\"pages\":[{\"title\":\"May\"}]}");
            assertThat(west.done(other.examine(diary)).state().toString()).isEqualTo(stateAt(other));
        }
        firstRelease.ask(new Mxp.ExamineRequest(diary, 0), Mxp.ExamineResponse.class);
        assertThat(stateAt(janitor)).isEqualTo(stateAt(ada)).contains("SECRET-4", "SECRET-3");
        assertThat(west.done(janitor.examine(diary)).state().toString()).isEqualTo(stateAt(ada));
        assertThat(told("SECRET")).containsExactlyInAnyOrder("ada", "janitor");
        assertThat(told("green")).contains("bob", "plain", "raw", "late", "east", "eve");
    }

    @Test
    void aChangeOfThemAloneIsNoEventForOthers() throws IOException {
        west.done(ada.modify(diary, new Attributes().set("pin", "SECRET-2")));

        assertThat(west.heard(bob, Event.Modified.class)).isEmpty();
        assertThat(west.heard(janitor, Event.Modified.class)).hasSize(1);
    }

    @Test
    void aWholeStateThatReplacesABacklogIsRedactedToo() {
        firstRelease.acknowledges = false;
        for (int i = 0; i < 40; i++) {
            var unused =
                    ada.modify(diary, new Attributes().set("cover", "c" + i).set("pin", "SECRET-" + i));
        }
        west.network.run(1000);
        firstRelease.acknowledges = true;
        west.network.run(3000);

        assertThat(told("c39")).contains("raw");
        assertThat(told("SECRET")).containsExactlyInAnyOrder("ada", "janitor");
    }

    @Test
    void aPlainOwnerGetsThemWhileOtherPlainPeersDoNot() throws IOException {
        west.done(ada.modify(diary, new Attributes().owner(plain.id())));
        west.done(janitor.modify(diary, new Attributes().set("pin", "LATER")));

        assertThat(stateAt(plain)).contains("LATER", "SECRET-note");
        assertThat(told("LATER")).containsExactlyInAnyOrder("plain", "janitor");
    }

    @Test
    void aGiftMovesThemToTheNewOwner() throws IOException {
        west.done(ada.modify(diary, new Attributes().owner(bob.id())));
        west.done(bob.modify(diary, new Attributes().set("pin", "LATER")));

        assertThat(stateAt(bob)).contains("LATER", "SECRET-note");
        assertThat(stateAt(ada)).doesNotContain("pin", "note");
        assertThat(told("LATER")).containsExactlyInAnyOrder("bob", "janitor");
    }

    @Test
    void theySurviveAHandoverThereAndBack() throws IOException {
        Participant nextDoor = east.join("eve", -50);
        ada.move(diary, new Vec3(120, 0, 0));
        west.network.run(2000);
        assertThat(east.holds(diary)).isTrue();
        west.done(ada.modify(diary, new Attributes().set("pin", "SECRET-2")));
        assertThat(west.done(bob.examine(diary)).state().has("pin")).isFalse();
        ada.move(diary, new Vec3(20, 0, 0));
        west.network.run(2000);

        assertThat(west.holds(diary)).isTrue();
        assertThat(stateAt(ada)).contains("SECRET-2", "SECRET-note");
        assertThat(stateAt(janitor)).isEqualTo(stateAt(ada));
        assertThat(stateAt(nextDoor)).isEqualTo(stateAt(bob)).doesNotContain("pin");
        assertThat(told("SECRET")).containsExactlyInAnyOrder("ada", "janitor", "east", "west");
    }

    @Test
    void anOwnerCannotSendARedactedPayload() {
        Payload redacted = bob.find(diary).orElseThrow().object().payload();

        assertThatThrownBy(() -> west.done(ada.modify(diary, new Attributes().payload(redacted))))
                .hasMessageContaining("the payload is redacted");
        assertThat(stateAt(janitor)).contains("SECRET-pin");
    }
}
