package dev.vwip.web.gateway;

import static dev.vwip.web.gateway.JsonSocket.json;
import static dev.vwip.web.gateway.JsonSocket.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.table.Table;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The protocol of docs/reference/gateway.md, over real sockets. */
@Timeout(90)
class GatewayTest {
    private static final String CRATE =
            "{'op':'inject','name':'crate','at':[3,0,0],'schema':'prop.xml','state':{'name':'Crate','mesh':'crate.blat.bz2'}}";

    @AutoClose
    private final ServedBubble served = new ServedBubble(new BubbleConfig()
            .name("west")
            .authenticator((name, secret) -> CompletableFuture.completedFuture(
                    name.equals("root") && !secret.equals("sesame") ? Access.DENIED : Access.PARTICIPANT)));

    GatewayTest() throws IOException {}

    @Test
    void anObjectsWholeLifeIsSeenOnBothSides() throws IOException {
        Participant bob = served.joinByUdp("bob");
        JsonSocket ada = served.join("ada");
        assertThat(ada.received.stream().map(message -> message.path("event").asText("reply")))
                .containsExactly("reply", "appear", "appear", "ready");

        String id = ada.ok(CRATE).path("object_id").asText();
        JsonNode crate = ada.event("appear", "crate").path("object");
        assertThat(crate.path("id").asText()).isEqualTo(id);
        assertThat(crate.path("owner_id")).isEqualTo(ada.welcome.path("participant_id"));
        assertThat(crate.path("location")).isEqualTo(json("[3.0,0.0,0.0]"));
        assertThat(crate.path("state")).isEqualTo(json("{'name':'Crate','mesh':'crate.blat.bz2'}"));

        ada.ok("{'op':'modify','object_id':'%s','state':{'open':true},'metadata':{'weight':12}}", id);
        assertThat(ada.event("change").at("/object/metadata")).isEqualTo(json("{'weight':12}"));
        ada.send("{'op':'move','object_id':'%s','at':[5,0,1]}", id);
        until(() -> bob.find("crate")
                .filter(seen ->
                        seen.state().path("open").asBoolean() && seen.location().equals(new Vec3(5, 0, 1)))
                .isPresent());

        bob.move(bob.avatarId(), new Vec3(1.5f, 2, -3));
        JsonNode expected = json(
                "[%s,1.5,2,-3,0,0,0,1]".formatted(ada.event("appear", "bob").at("/object/index")));
        until(() -> ada.moves().contains(expected));

        assertThat(ada.ok("{'op':'examine','object_id':'%s'}", id)
                        .at("/object/state/open")
                        .asBoolean())
                .isTrue();
        ada.ok("{'op':'eject','object_id':'%s'}", id);
        assertThat(ada.event("disappear", "crate").path("ejected").asBoolean()).isTrue();
        ada.ok("{'op':'leave'}");
        assertThat(ada.closed.join()).isEqualTo(1000);
        until(() -> bob.find("ada").isEmpty());
    }

    @Test
    void usersTalkActAndInteract() {
        JsonSocket ada = served.join("ada");
        JsonSocket bob = served.join("bob");

        ada.ok("{'op':'modify','name':'the king'}");
        ada.send("{'op':'say','text':'héllo 😀'}");
        for (JsonSocket hearer : List.of(ada, bob)) {
            assertThat(hearer.event("say").path("from").asText()).isEqualTo("ada");
            assertThat(hearer.event("say").path("text").asText()).isEqualTo("héllo 😀");
        }
        ada.ok("{'op':'act','name':'Wave','payload':{'dialect':'RAW','base64':'AQI='}}");
        assertThat(bob.event("act").path("payload"))
                .isEqualTo(json("{'dialect':'RAW','major':0,'minor':0,'base64':'AQI='}"));

        ada.send("{'op':'interact','id':'q','object_id':'%s','name':'greet','text':'hi'}", bob.avatarId());
        JsonNode asked = bob.event("interact");
        assertThat(asked.path("text").asText()).isEqualTo("hi");
        bob.ok("{'op':'answer','interaction':%s,'text':'hello'}", asked.path("interaction"));
        assertThat(ada.await(reply -> reply.path("re").asText().equals("q"))
                        .path("text")
                        .asText())
                .isEqualTo("hello");

        bob.ok("{'op':'answer','to':'rob','refuse':true}");
        assertThat(ada.ask("{'op':'interact','object_id':'%s','name':'rob'}", bob.avatarId())
                        .path("code")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void aBadMessageNamesItsFieldAndHarmsNobody() {
        JsonSocket ada = served.connect();
        assertThat(ada.ask("{'op':'say','text':'early'}").path("error").asText())
                .contains("join before");
        assertThat(ada.ask("{'op':'join','name':'%s'}", "x".repeat(33))
                        .path("error")
                        .asText())
                .startsWith("name:");
        String id = ada.join("ada", "").ok(CRATE).path("object_id").asText();

        """
                op: | {}
                op: there is no op 'ject'; did you mean 'eject' | {'op':'ject'}
                op: | {'op':'join','name':'again'}
                at: | {'op':'move','at':[1,2]}
                at: | {'op':'move','at':[1,2,1e39]}
                at: | {'op':'move'}
                orientation: | {'op':'move','orientation':[0,0,0,0]}
                facing: | {'op':'move','facing':0,'orientation':[0,0,0,1]}
                text: | {'op':'say','text':7}
                radios: | {'op':'say','text':'','radios':7}
                object_id: | {'op':'eject','object_id':'crate'}
                name: | {'op':'inject','name':'twenty-one characters'}
                persistent: expected true | {'op':'inject','name':'a','persistent':1}
                radius: | {'op':'inject','name':'a','radius':-1}
                schema: | {'op':'inject','name':'a','schema':'../schemas/prop.xml'}
                mesh | {'op':'inject','name':'a','schema':'prop.xml','state':{'name':'A'}}
                open | {'op':'modify','object_id':'ID','state':{'open':'very'}}
                opne | {'op':'modify','object_id':'ID','state':{'opne':true}}
                state: | {'op':'modify','object_id':'ID','state':[]}
                payload: | {'op':'act','name':'a','payload':{'dialect':'RAW','base64':'!'}}
                interaction: | {'op':'answer','interaction':99}
                """.replace("ID", id).lines().map(line -> line.split(" \\| ")).forEach(row -> {
            JsonNode reply = ada.ask(row[1]);
            assertThat(reply.path("ok").asBoolean(true)).as(row[1]).isFalse();
            assertThat(reply.path("error").asText()).as(row[1]).contains(row[0]);
        });

        ada.received.clear();
        List.of("", "{", "[]", "[".repeat(5000), "{'op':'say','id':{}}", "{'op':'say','text':'\\ud800'}")
                .forEach(ada::send);
        ada.socket.sendBinary(ByteBuffer.allocate(3), true).join();
        ada.ok("{'op':'bubbles'}");
        assertThat(ada.received)
                .filteredOn(message -> message.path("event").asText().equals("error"))
                .hasSize(7);
    }

    @Test
    void aMessageThatIsTooLongClosesOnlyItsConnection() {
        JsonSocket ada = served.join("ada");
        JsonSocket bob = served.join("bob");

        var unused = ada.socket.sendText("x".repeat(2 << 20), true);

        assertThat(ada.closed.join()).isEqualTo(1009);
        bob.event("disappear", "ada");
    }

    @Test
    void theBubbleChecksPasswordsAndOwnership() {
        JsonSocket root = served.connect();
        assertThat(root.ask("{'op':'join','name':'root','secret':'guess'}")
                        .path("code")
                        .asInt())
                .isEqualTo(1);
        root.join("root", ",'secret':'sesame'");
        JsonSocket ada = served.join("ada");

        for (String op : List.of("'eject'", "'modify','name':'mine'", "'move','at':[9,9,9]")) {
            assertThat(ada.ask("{'op':%s,'object_id':'%s'}", op, root.avatarId())
                            .path("code")
                            .asInt())
                    .as(op)
                    .isEqualTo(1);
        }
        assertThat(ada.ask("{'op':'act','name':'Bow','object_id':'%s'}", root.avatarId())
                        .path("error")
                        .asText())
                .contains("refused");
    }

    @Test
    void requestsMayFollowAJoinAtOnceAndAHangUpLosesNone() {
        JsonSocket bob = served.join("bob");
        JsonSocket ada = served.connect();

        ada.send("{'op':'join','name':'ada'}");
        for (int i = 0; i < 300; i++) {
            ada.send("{'op':'say','text':'%s'}", i);
        }
        ada.socket.sendClose(1000, "").join();

        bob.event("disappear", "ada");
        assertThat(bob.received.stream()
                        .filter(message -> message.has("text"))
                        .map(said -> said.path("text").asInt())
                        .toList())
                .hasSize(300)
                .isSorted();
    }

    @Test
    void integersPastADoublesReachAreExactBothWays() throws IOException {
        Participant bob = served.joinByUdp("bob");
        JsonSocket ada = served.connect().join("ada", ",'schema':'urn:example:hero','state':{'gold':9007199254740993}");
        assertThat(ada.event("appear", "ada").at("/object/state/gold")).isEqualTo(json("'9007199254740993'"));

        ada.ok(
                "{'op':'modify','state':{'gold':'18446744073709551615'},'metadata':{'n':[9007199254740991,-9007199254740993]}}");

        assertThat(ada.event("change").at("/object/metadata/n"))
                .isEqualTo(json("[9007199254740991,'-9007199254740993']"));
        until(() -> bob.find("ada")
                .map(seen -> seen.state().path("gold"))
                .equals(Optional.of(json("18446744073709551615"))));
    }

    @Test
    void aWatcherSeesTheWholeBubbleAndAddsNothingToIt() throws IOException {
        Participant bob = served.joinByUdp("bob");
        UUID far = bob.inject(Attributes.named("far").at(0, 0, 990)).join().id();

        JsonSocket eye = served.connect().join("eye", ",'watch':true");

        assertThat(eye.received.stream()
                        .map(message -> message.at("/object/name").asText()))
                .contains("bob", "far");
        assertThat(eye.welcome.path("avatar_id").isNull()).isTrue();
        assertThat(served.bubble.objects()).hasSize(2);
        assertThat(eye.ok("{'op':'participants'}").findValuesAsText("name")).containsExactlyInAnyOrder("bob", "eye");
        bob.move(far, new Vec3(0, 0, -990));
        until(() -> eye.moves().stream().anyMatch(move -> move.get(3).asInt() == -990));
        bob.say("hello");
        assertThat(eye.event("say").path("from").asText()).isEqualTo("bob");
    }

    @Test
    void aSchemaIsDescribedByNameIdOrFingerprint() {
        JsonSocket ada = served.join("ada");

        JsonNode hero = ada.ok("{'op':'schema','schema':'people/hero.xml'}").path("schema");

        assertThat(hero.at("/properties/0"))
                .isEqualTo(json("{'nid':1,'name':'gold','semantic':'','doc':'Coins.','deprecated':'',"
                        + "'visibility':'all','writer':'owner','default':0,'type':'uint64'}"));
        assertThat(hero.at("/properties/1/values")).isEqualTo(json("['angry','calm']"));
        assertThat(hero.at("/choices/0/arms/0/properties/0/of")).isEqualTo(json("{'type':'struct','struct':'slot'}"));
        assertThat(hero.at("/structs/slot/properties/0/max_length").asInt()).isEqualTo(32);
        for (Object name : List.of("urn:example:hero", ServedBubble.HERO.fingerprint())) {
            assertThat(ada.ok("{'op':'schema','schema':'%s'}", name).path("schema"))
                    .isEqualTo(hero);
        }
    }

    @Test
    void aUserFollowsItsAvatarToANeighbourAndBack() throws IOException {
        try (ServedBubble east = new ServedBubble(new BubbleConfig().name("east"))) {
            served.bubble
                    .attach(east.endpoint.address(), east.bubble.id(), new Vec3(1500, 0, 0))
                    .join();
            JsonSocket bob = east.join("bob");
            JsonSocket ada = served.join("ada");
            assertThat(ada.ok("{'op':'bubbles'}").at("/neighbours/0/center")).isEqualTo(json("[1500.0,0.0,0.0]"));

            ada.send("{'op':'move','at':[1490,0,0]}");

            assertThat(ada.event("handover", "ada").at("/bubble/name").asText()).isEqualTo("east");
            assertThat(ada.event("appear", "bob").at("/object/location/0").asInt())
                    .isEqualTo(1500);
            ada.ok("{'op':'say','text':'over here'}");
            assertThat(bob.event("say").path("from").asText()).isEqualTo("ada");
            until(() -> served.bubble.status().participants().isEmpty());

            ada.send("{'op':'move','at':[0,0,0]}");

            ada.await(message -> message.has("from_bubble_id")
                    && message.at("/bubble/name").asText().equals("west"));
            ada.ok("{'op':'modify','mass':70}");
        }
    }

    @Test
    void aNeighbourThatStopsDoesNotEndTheConnection() throws IOException {
        JsonSocket ada = served.join("ada");
        try (ServedBubble east = new ServedBubble(new BubbleConfig().name("east"))) {
            served.bubble
                    .attach(east.endpoint.address(), east.bubble.id(), new Vec3(1500, 0, 0))
                    .join();
            ada.send(
                    "{'op':'move','object_id':'%s','at':[1490,0,0]}",
                    ada.ok(CRATE).path("object_id").asText());
            ada.event("handover", "crate");
            until(() -> east.bubble.status().participants().size() == 1);
        }

        until(() -> served.bubble.status().links().isEmpty());
        ada.ok("{'op':'say','text':'still here'}");
    }

    @Test
    void aUserWhoMovesTooFastIsPutBack() throws IOException {
        try (ServedBubble strict = new ServedBubble(new BubbleConfig().maxSpeed(1))) {
            JsonSocket ada = strict.join("ada");

            ada.send("{'op':'move','at':[900,0,0]}");

            assertThat(ada.event("correct", "ada").at("/object/location/0").asDouble())
                    .isLessThan(100);
        }
    }

    @Test
    void aFingerprintNeedsNoFileOnceAnObjectHasIt() throws IOException {
        Table vehicle = Table.parse(
                "cart.xml",
                "<vwipschema target='entity' version='1.0'><property nid='1'><name>load</name><type>uint8</type></property></vwipschema>"
                        .getBytes(UTF_8));
        served.joinByUdp("bob")
                .inject(Attributes.named("cart").at(900, 0, 0).schema(vehicle).set("load", 1))
                .join();

        JsonSocket ada = served.connect().join("ada", ",'schema':'" + vehicle.fingerprint() + "','state':{'load':2}");

        assertThat(ada.event("appear", "ada").at("/object/state")).isEqualTo(json("{'load':2}"));
    }

    @Test
    void aUserIsToldWhenTheBubbleStops() {
        JsonSocket ada = served.join("ada");

        served.bubble.stop().join();

        assertThat(ada.event("disconnect").path("reason").asText()).isNotEmpty();
        assertThat(ada.closed.join()).isEqualTo(1001);
    }
}
