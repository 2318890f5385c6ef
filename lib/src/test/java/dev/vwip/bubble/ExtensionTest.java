package dev.vwip.bubble;

import static dev.vwip.wire.MessageType.DISAPPEARANCE_EVENT;
import static dev.vwip.wire.MessageType.EJECTION_EVENT;
import static dev.vwip.wire.MessageType.EXAMINATION_EVENT;
import static dev.vwip.wire.MessageType.INJECTION_EVENT;
import static dev.vwip.wire.MessageType.INTERACTION_EVENT;
import static dev.vwip.wire.MessageType.MODIFICATION_EVENT;
import static dev.vwip.wire.MessageType.OWNED_ACTION_EVENT;
import static dev.vwip.wire.MessageType.SCHEMA_TABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.vwip.metadata.Entity;
import dev.vwip.metadata.MetaSystem;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.Extension;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExtensionTest {
    private final TestBubble stage = new TestBubble();

    @Test
    void aTableOfFormat2GoesOnlyToVersion2WhichIsSentSingleElements() throws IOException {
        Table hero = Table.load(TestFiles.testdata("game/hero.xml"));
        Participant ada = stage.join("ada", 1);
        Participant bob = stage.join("bob", 2);
        RawPeer first = stage.rawExtended().enter(0);
        RawPeer second = new RawPeer(stage.network, stage.address, Program.CURRENT).enter(0);
        Attributes full = Attributes.named("hero").schema(hero).set("name", "Ada");
        IntStream.range(0, 40).forEach(i -> full.set("bag." + i + ".item", "item" + i));
        stage.network.run(50);
        first.forget();

        UUID id = stage.done(ada.inject(full)).id();
        stage.done(ada.modify(id, new Attributes().set("bag.3.count", 9)));
        stage.network.run(50);
        assertThat(hero.valueAt(bob.find("hero").orElseThrow().state(), "bag.3.count")
                        .asInt())
                .isEqualTo(9);
        assertThat(second.all(Extension.ModificationEvent.class).get(0).patch().delta())
                .hasSize(7);
        assertThat(hero.decode(first.all(Mxp.PerceptionEvent.class)
                        .get(1)
                        .object()
                        .payload()
                        .data()))
                .isEqualTo(bob.find("hero").orElseThrow().state());
        stage.done(ada.eject(id));
        stage.done(ada.inject(TestBubble.crate()));
        stage.network.run(50);

        assertThat(first.story())
                .containsExactly(
                        MessageType.PERCEPTION_EVENT,
                        MessageType.PERCEPTION_EVENT,
                        DISAPPEARANCE_EVENT,
                        SCHEMA_TABLE,
                        INJECTION_EVENT);
    }

    @Test
    void aTableComesOnceAndFirstAndEachKindOfChangeIsItsOwnEvent() throws IOException {
        Participant ada = stage.join("ada", 1);
        RawPeer peer = stage.rawExtended().enter(0);
        peer.forget();

        UUID crate = stage.done(ada.inject(TestBubble.crate())).id();
        stage.done(ada.inject(TestBubble.crate()));
        stage.done(ada.modify(crate, new Attributes().set("open", true).in(Duration.ofMillis(500))));
        ada.say("hello");
        stage.network.run(50);
        peer.send(new Mxp.ExamineRequest(crate, 0));
        var unused = ada.interact(peer.avatarId, "poke", Payload.NONE);
        stage.network.run(50);
        stage.done(ada.eject(crate));
        stage.done(ada.leave());

        assertThat(peer.story())
                .containsExactly(
                        SCHEMA_TABLE,
                        INJECTION_EVENT,
                        INJECTION_EVENT,
                        MODIFICATION_EVENT,
                        OWNED_ACTION_EVENT,
                        EXAMINATION_EVENT,
                        INTERACTION_EVENT,
                        EJECTION_EVENT,
                        DISAPPEARANCE_EVENT,
                        DISAPPEARANCE_EVENT);
        Extension.ModificationEvent modification =
                peer.all(Extension.ModificationEvent.class).get(0);
        assertThat(modification.timeToCompleteMs()).isEqualTo(500);
        assertThat(modification.patch().payload()).isNull();
        assertThat(Actor.PROP.changes(modification.patch().delta())).hasToString("{\"open\":true}");
        assertThat(peer.all(Extension.OwnedActionEvent.class).get(0).ownerId())
                .isEqualTo(
                        peer.all(Extension.InjectionEvent.class).get(0).object().ownerId());
    }

    @Test
    void aPayloadIsCheckedAgainstItsTableAndASchemaCannotChange() throws IOException {
        Participant ada = stage.join("ada", 0);
        Snapshot crate = stage.done(ada.inject(TestBubble.crate()));

        assertThatThrownBy(() -> stage.done(ada.modify(
                        crate.id(),
                        new Attributes().payload(crate.object().payload().withData(new byte[1])))))
                .isInstanceOf(RefusedException.class)
                .hasMessageStartingWith("MODIFY was refused: unsupported (code 5): ");
        assertThatThrownBy(() -> stage.done(ada.modify(crate.id(), new Attributes().payload(Payload.text("plain")))))
                .hasMessageEndingWith("an object's schema cannot change while it lives: eject it and inject it again");
        assertThatThrownBy(() -> stage.done(ada.inject(new Attributes()
                        .typeId(Actor.AVATAR.fingerprint())
                        .payload(crate.object().payload()))))
                .hasMessageContaining("no decoder table");

        var unused = ada.eject(crate.id());
        stage.done(ada.inject(Attributes.named("crate")
                .id(crate.id())
                .schema(Actor.AVATAR)
                .set("name", "Alive")
                .set("mesh", "m")));
        assertThat(stage.join("bob", 1).find(crate.id()).orElseThrow().table()).isEqualTo(Actor.AVATAR);
    }

    @Test
    void metadataTravelsAsChangedKeysAndJoinsTheOneView() throws IOException {
        Participant ada = stage.join(JoinOptions.as("ada")
                .avatar(new Attributes()
                        .at(1, 2, 3)
                        .schema(Actor.AVATAR)
                        .set("name", "Ada")
                        .set("mesh", "m")
                        .metadata("health", 9)
                        .metadata("mood", "calm")));
        Participant bob = stage.join("bob", 0);
        RawPeer peer = stage.rawExtended().enter(0);

        stage.done(ada.modify(
                ada.avatarId(),
                new Attributes()
                        .metadata("health", 9)
                        .metadata("mood", NullNode.getInstance())
                        .metadata("level", 2)));

        assertThat(peer.all(Extension.ModificationEvent.class).get(0).patch().metadata())
                .isEqualTo("{\"level\":2,\"mood\":null}");
        assertThat(bob.find("ada").orElseThrow().view())
                .hasToString(
                        "{\"position\":[1.0,2.0,3.0],\"username\":\"ada\",\"direction\":[0.0,0.0,-1.0],\"health\":9,\"level\":2,\"name\":\"Ada\",\"mesh\":\"m\"}");
    }

    @Test
    void aSystemsChangesReachObserversAndOneThatThrowsStopsNothing() throws IOException {

        TestBubble stage = new TestBubble(new BubbleConfig()
                .system(system("broken", entity -> {
                    throw new IllegalStateException("boom");
                }))
                .system(system("east", entity -> entity.metadata().set("east", entity.position()[0] > 0))));
        Participant ada = stage.join("ada", -1);
        Participant bob = stage.join("bob", 0);

        ada.move(ada.avatarId(), new Vec3(5, 0, 0));
        stage.network.run(200);

        assertThat(bob.find("ada").orElseThrow().metadata().get("east", Boolean.class))
                .contains(true);
        assertThat(stage.log)
                .anyMatch(line -> line.startsWith("metadata system 'broken' failed") && line.endsWith("boom"));
    }

    private static MetaSystem system(String name, Consumer<Entity> body) {
        return new MetaSystem() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public void update(Entity entity, Tick tick) {
                body.accept(entity);
            }
        };
    }

    @Test
    void anOwnerGivesAnObjectToAConnectedParticipantOnly() throws IOException {
        Participant ada = stage.join("ada", 0);
        Participant bob = stage.join("bob", 900);
        UUID crate = stage.done(ada.inject(TestBubble.crate())).id();

        assertThatThrownBy(() -> stage.done(ada.modify(crate, new Attributes().owner(new UUID(1, 1)))))
                .hasMessageContaining("code 2");
        stage.done(ada.modify(crate, new Attributes().owner(bob.id())));

        assertThatThrownBy(() -> stage.done(ada.eject(crate))).hasMessageContaining("code 1");
        stage.done(ada.leave());
        stage.done(bob.modify(crate, new Attributes().set("name", "Mine")));
        assertThat(bob.find(crate).orElseThrow().state().get("name").asText()).isEqualTo("Mine");
    }

    @Test
    void chatAnimationAndFramesReachThoseInRange() throws IOException {
        Participant ada = stage.join("ada", 0);
        Participant near = stage.join("near", 5);
        Participant far = stage.join("far", 50);
        RawPeer plain = stage.raw().enter(5);

        ada.say("psst", 10);
        ada.animate(ada.avatarId(), "wave");
        ada.transmit(ada.avatarId(), "voice", 10, new byte[1200]);
        stage.network.run(100);

        assertThat(stage.heard(near, Event.Acted.class))
                .map(act -> act.chat().or(act::animation).orElseThrow())
                .containsExactly("psst", "wave");
        assertThat(stage.heard(far, Event.Acted.class))
                .map(Event.Acted::animation)
                .containsExactly(Optional.of("wave"));
        assertThat(plain.all(Mxp.ActionEvent.class).get(0))
                .isEqualTo(new Mxp.ActionEvent("Chat", ada.avatarId(), 10, Payload.text("psst")));
        assertThat(stage.heard(near, Event.Telemetry.class))
                .singleElement()
                .matches(frame -> frame.data().length == 1200 && frame.channel().equals("voice"));
        assertThat(stage.heard(far, Event.Telemetry.class)).isEmpty();
    }

    @Test
    void anInteractionThatNobodyAnswersFails() throws IOException {
        Participant ada = stage.join("ada", 0);
        Participant bob = stage.join("bob", 0);

        assertThatThrownBy(() -> stage.done(ada.interact(bob.avatarId(), "poke", Payload.NONE)))
                .hasMessageEndingWith("the target did not answer in 10 s");
    }

    @Test
    void aParticipantJoinsAndInjectsAgainAfterARestart() throws IOException {
        Participant ada = stage.join("ada", 0);
        UUID crate = stage.done(ada.inject(TestBubble.crate().contentUrl("urn:crate")))
                .id();
        stage.done(ada.modify(crate, new Attributes().set("open", true)));
        Bubble restarted = new Bubble(new BubbleConfig());

        stage.network.add(stage.address, restarted);
        stage.network.run(7000);

        assertThat(restarted.objects())
                .map(BubbleStatus.Resident::object)
                .filteredOn(object -> object.id().equals(crate))
                .singleElement()
                .matches(object -> object.state().get("open").asBoolean()
                        && object.extras().contentUrl().equals("urn:crate"));
        assertThat(stage.heard(ada, Event.Joined.class)).hasSize(2);
    }
}
