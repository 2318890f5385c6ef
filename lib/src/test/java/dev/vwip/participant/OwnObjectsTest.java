package dev.vwip.participant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.table.Table;
import dev.vwip.wire.Failure;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A participant's own objects in one bubble. */
class OwnObjectsTest extends ParticipantFixture {
    private final Host host = host(new BubbleConfig()
            .authenticator((name, secret) ->
                    CompletableFuture.completedFuture(name.equals("root") ? Access.DAEMON : Access.PARTICIPANT)));

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void changesAreMadeInOrderAndTouchOnlyWhatIsSet(boolean plain) throws IOException {
        Participant ada = join(host, JoinOptions.as("ada").plain(plain));
        Snapshot made = done(ada.inject(Attributes.named("crate").at(1, 2, 3).mass(5)));
        assertThat(made.ownerId()).isEqualTo(ada.id());
        var unused = ada.modify(made.id(), Attributes.named("box"));
        done(ada.modify(made.id(), new Attributes().radius(2).at(4, 0, 0)));
        for (Snapshot object : List.of(
                host.object(made.id()).orElseThrow(),
                done(ada.examine(made.id())),
                ada.find("box").orElseThrow())) {
            assertThat(List.of(
                            object.name(),
                            object.object().mass(),
                            object.object().radius(),
                            object.location()))
                    .containsExactly("box", 5f, 2f, new Vec3(4, 0, 0));
        }
        done(ada.eject(made.id()));
        assertThat(List.of(host.holds(made.id()), ada.owns(made.id()))).containsOnly(false);
        assertFails(ada.examine(made.id())).isInstanceOf(RefusedException.class);
        assertThat(heard(ada).of(Heard.Lost.class)).isEmpty();
    }

    @Test
    void whatOnlyTheExtensionCarriesArrivesOrIsRefusedByName() throws IOException {
        Attributes rich =
                crate(prop()).contentUrl("http://example.org/").awareness(9).metadata("note", "hi");
        Snapshot held = host.object(done(join(host, "ada").inject(rich)).id()).orElseThrow();
        assertThat(List.of(
                        held.extras().contentUrl(),
                        held.extras().awareness(),
                        held.extras().metadata()))
                .containsExactly("http://example.org/", 9f, "{\"note\":\"hi\"}");
        assertThat(held.state().get("name").asText()).isEqualTo("Crate");

        Participant plain = join(host, JoinOptions.as("bob").plain(true));
        assertThatThrownBy(() -> plain.inject(rich)).hasMessageContaining("need the extension");
        assertFails(plain.modify(plain.avatarId(), new Attributes().awareness(1)))
                .hasMessageContaining("need the extension");
        assertThatThrownBy(() -> plain.modify(held.id(), new Attributes().awareness(1)))
                .hasMessageContaining("need the extension");
    }

    @Test
    void aBadChangeFailsAloneAndLeavesNothingToWaitFor() throws IOException {
        Participant ada = join(host, "ada");
        UUID id = ada.avatarId();
        assertThatThrownBy(() -> ada.modify(id, new Attributes().at(Float.NaN, 0, 0)))
                .hasMessageContaining("NaN");
        assertThatThrownBy(() -> ada.move(id, new Vec3(Float.NaN, 0, 0))).hasMessageContaining("NaN");
        assertThatThrownBy(() -> ada.move(id, Vec3.ZERO, new Quat(0, 0, 0, Float.NaN)))
                .hasMessageContaining("NaN");
        assertThatThrownBy(() -> ada.inject(new Attributes().mass(Float.NaN))).hasMessageContaining("NaN");
        assertFails(ada.modify(id, new Attributes().set("hp", 1))).hasMessageContaining("no property 'hp'");
        assertFails(ada.modify(id, new Attributes().schema(prop()))).hasMessageContaining("schema cannot change");
        assertFails(ada.modify(id, new Attributes().in(Duration.ofHours(2)))).hasMessageEndingWith("within an hour");
        done(ada.modify(id, Attributes.named("fine")));
        assertThat(millisUntil(ada.leave())).isLessThan(100);
    }

    @Test
    void anIdIsTakenUntilItsEjectionIsAskedFor() throws IOException {
        Participant ada = join(host, "ada");
        UUID id = inject(ada, "old", 1);
        assertFails(ada.inject(new Attributes().id(id))).hasMessageEndingWith("is taken");
        var unused = ada.eject(id);
        CompletableFuture<Void> late = ada.modify(id, Attributes.named("late"));
        done(ada.inject(Attributes.named("new").id(id)));
        assertFails(late).hasMessageEndingWith("no longer ours");
        assertThat(host.object(id).orElseThrow().name()).isEqualTo("new");
        assertThat(ada.isPlaced(id)).isTrue();
    }

    @Test
    void aRefusedInjectionOwnsNothing() throws IOException {
        Participant ada = join(host, "ada");
        UUID bobs = join(host, "bob").avatarId();
        assertFails(ada.inject(new Attributes().id(bobs))).hasMessageStartingWith("INJECT was refused: reserved id");
        assertThat(ada.owns(bobs)).isFalse();
        assertThat(heard(ada).of(Heard.Lost.class)).isEmpty();
    }

    @Test
    void theLastMovementArrivesThoughEveryOtherIsLost() throws IOException {
        Participant ada = join(host, "ada");
        Quat turned = new Quat(0, 1, 0, 0);
        network.drop(datagram ->
                datagram.carries(MessageType.MOVEMENT_EVENT) && !datagram.read().guaranteed());
        ada.move(ada.avatarId(), new Vec3(1, 0, 0), turned);
        ada.move(ada.avatarId(), new Vec3(2, 0, 0));
        network.run(300);
        assertThat(host.object(ada.avatarId()).orElseThrow().location()).isEqualTo(Vec3.ZERO);
        assertThat(ada.find(ada.avatarId()).orElseThrow().location()).isEqualTo(new Vec3(2, 0, 0));
        network.run(300);
        assertThat(host.object(ada.avatarId()).orElseThrow().location()).isEqualTo(new Vec3(2, 0, 0));
        assertThat(host.object(ada.avatarId()).orElseThrow().object().orientation())
                .isEqualTo(turned);
    }

    @Test
    void aMoveBeforeTheInjectionsAnswerIsSentAfterIt() throws IOException {
        Participant ada = join(host, "ada");
        UUID id = new UUID(1, 1);
        CompletableFuture<Snapshot> injected = ada.inject(new Attributes().id(id));
        ada.move(id, new Vec3(9, 0, 0));
        done(injected);
        assertThat(host.object(id).orElseThrow().location()).isEqualTo(new Vec3(9, 0, 0));
    }

    @Test
    void aDaemonsMoveCountsEvenIfTheOwnerHasJustMovedIt() throws IOException {
        Participant ada = join(host, "ada");
        Participant root = join(host, "root");
        UUID id = inject(ada, "crate", 1);
        root.move(id, new Vec3(5, 0, 0));
        network.run(100);
        assertThat(ada.find(id).orElseThrow().location()).isEqualTo(new Vec3(5, 0, 0));

        ada.move(id, new Vec3(6, 0, 0));
        network.run(1000);
        done(root.modify(id, new Attributes().at(7, 0, 0)));
        assertThat(ada.find(id).orElseThrow().location()).isEqualTo(new Vec3(7, 0, 0));
        network.run(14_000);
        assertThat(ada.find(id).orElseThrow().location()).isEqualTo(new Vec3(7, 0, 0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatADaemonEjectsIsNoLongerOwnedOrMovable(boolean plain) throws IOException {
        Participant ada = join(host, JoinOptions.as("ada").plain(plain));
        UUID id = inject(ada, "crate", 1);
        assertFails(join(host, "bob").eject(id)).hasMessageContaining("belongs to another participant");
        done(join(host, "root").eject(id));
        assertThat(ada.find(id)).isEmpty();
        assertThatThrownBy(() -> ada.move(id, Vec3.ZERO)).hasMessageEndingWith("is not in view");
    }

    @Test
    void aGiftChangesHands() throws IOException {
        Participant ada = join(host, "ada");
        Participant bob = join(host, "bob");
        UUID id = inject(ada, "crate", 1);
        assertFails(ada.modify(id, new Attributes().owner(new UUID(9, 9)))).isInstanceOf(RefusedException.class);
        done(ada.modify(id, new Attributes().owner(ada.id())));
        assertThat(ada.owns(id)).isTrue();

        done(ada.modify(id, new Attributes().owner(bob.id())));
        assertThat(List.of(ada.owns(id), bob.isPlaced(id))).containsExactly(false, true);
        assertThat(heard(bob).of(Event.HandedOver.class)).isEmpty();
        done(join(host, "root").modify(id, new Attributes().owner(ada.id())));
        assertThat(List.of(ada.owns(id), bob.owns(id))).containsExactly(true, false);
    }

    @Test
    void whatABubbleWillNotTakeAgainIsLost() throws IOException {
        Participant ada = join(host, "ada");
        UUID id = done(ada.inject(new Attributes().payload(Payload.text("x".repeat(200)))))
                .id();
        restart(host, limited(10, 100));
        network.run(8000);
        assertThat(heard(ada).of(Heard.Lost.class)).singleElement().satisfies(lost -> {
            assertThat(lost.id()).isEqualTo(id);
            assertThat(lost.reason())
                    .startsWith("injecting it again was refused")
                    .contains("100 bytes");
        });
        assertThat(ada.objects()).extracting(Snapshot::id).containsExactly(ada.avatarId());
    }

    @Test
    void anEjectionAcrossARestartInjectsNothing() throws IOException {
        Participant ada = join(host, "ada");
        UUID id = inject(ada, "crate", 1);
        Host again = restart(host, new BubbleConfig());
        done(ada.eject(id));
        assertThat(List.of(again.holds(id), ada.owns(id))).containsOnly(false);
    }

    @Test
    void aLongQueueOfChangesDoesNotTimeOutWhileItMoves() throws IOException {
        ScriptedBubble bubble = scripted(Program.EXTENDED);
        bubble.on(
                MessageType.PATCH_REQUEST,
                (patch, id) -> network.after(2000, () -> bubble.send(new Mxp.ModifyResponse(id, Failure.NONE))));
        Participant ada = join(bubble, JoinOptions.as("ada"));
        List<CompletableFuture<Void>> changes = IntStream.range(0, 12)
                .mapToObj(i -> ada.modify(ada.avatarId(), new Attributes().mass(i)))
                .toList();
        assertThat(millisUntil(changes.get(11))).isGreaterThan(24_000);
        assertThat(changes).allSatisfy(change -> assertThat(change).isCompleted());
    }

    @Test
    void atAForeignBubbleItsOwnTablesDecodeAndOldOnesAreLetGo() throws IOException {
        ScriptedBubble bubble = scripted(ScriptedBubble.REFERENCE);
        bubble.on(MessageType.EJECT_REQUEST, (eject, id) -> bubble.send(new Mxp.EjectResponse(id, Failure.NONE)));
        Participant ada = join(bubble, JoinOptions.as("ada"));
        UUID crate = done(ada.inject(crate(prop()))).id();
        assertThat(heard(ada)
                        .of(Event.Appeared.class)
                        .get(1)
                        .object()
                        .state()
                        .get("name")
                        .asText())
                .isEqualTo("Crate");

        UUID first = new UUID(1, 1);
        WeakReference<Table> table =
                new WeakReference<>(done(ada.inject(numbered(0).id(first))).table());
        done(ada.eject(first));
        bubble.send(new Mxp.DisappearanceEvent(3));
        for (int i = 1; i <= 300; i++) {
            network.await(ada.inject(numbered(i)));
        }
        heard(ada).all.clear();
        System.gc();
        assertThat(table.get()).isNull();

        bubble.send(new Mxp.PerceptionEvent(ada.find(crate).orElseThrow().object()));
        network.run(100);
        assertThat(ada.find(crate).orElseThrow().state().get("name").asText()).isEqualTo("Crate");
    }

    private static Attributes numbered(int number) {
        String xml = "<vwipschema target='entity' id='urn:test:" + number + "' version='1.0'><required>"
                + "<property nid='1'><name>p" + number + "</name><type>bool</type></property></required></vwipschema>";
        return new Attributes()
                .schema(Table.parse("test.xml", xml.getBytes(UTF_8)))
                .set("p" + number, true);
    }
}
