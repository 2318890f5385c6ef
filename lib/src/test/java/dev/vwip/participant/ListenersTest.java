package dev.vwip.participant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.transport.Counter;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Program;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What listeners hear, in what order, and what they may do meanwhile. */
class ListenersTest extends ParticipantFixture {
    private final Host host = host();

    @Test
    void anObjectsLifeIsToldInOrder() throws IOException {
        Participant bob = join(host, "bob");
        Participant ada = join(host, "ada");
        heard(bob).all.clear();
        UUID id = inject(ada, "crate", 1);
        ada.move(id, new Vec3(2, 0, 0));
        network.run(1000);
        done(ada.modify(id, Attributes.named("box").in(Duration.ofSeconds(2))));
        done(ada.modify(id, new Attributes().at(3, 0, 0)));
        done(ada.eject(id));

        assertThat(heard(bob).all)
                .hasExactlyElementsOfTypes(
                        Event.Appeared.class,
                        Heard.Moved.class,
                        Event.Modified.class,
                        Heard.Moved.class,
                        Event.Disappeared.class);
        Event.Modified modified = heard(bob).of(Event.Modified.class).get(0);
        assertThat(List.of(modified.before().name(), modified.object().name(), modified.timeToComplete()))
                .containsExactly("crate", "box", Duration.ofSeconds(2));
        assertThat(heard(bob).of(Event.Appeared.class).get(0).injected()).isTrue();
        assertThat(heard(bob).of(Event.Disappeared.class).get(0).ejected()).isTrue();
    }

    @Test
    void theMovementsOfOneDatagramEachKeepTheirPoseAndThePosesAreReused() throws IOException {
        List<Pose> poses = new ArrayList<>();
        Participant bob = join(host, JoinOptions.as("bob").listener(onMovement(poses::add)));
        Participant ada = join(host, "ada");
        List<UUID> ids = List.of(inject(ada, "a", 0), inject(ada, "b", 0));
        for (int step = 1; step <= 3; step++) {
            ada.move(ids.get(0), new Vec3(step, 0, 0));
            ada.move(ids.get(1), new Vec3(-step, 0, 0));
            network.run(100);
        }
        assertThat(heard(bob).of(Heard.Moved.class))
                .extracting(moved -> moved.location().x())
                .containsExactlyInAnyOrder(1f, -1f, 2f, -2f, 3f, -3f);
        assertThat(poses.get(4)).isSameAs(poses.get(0));
    }

    @Test
    void anotherThreadMayCallTheParticipantWhileAListenerWaitsForIt() throws IOException {
        Participant bob = join(host, "bob");
        Participant ada = join(host, "ada");
        List<Boolean> answers = new ArrayList<>();
        bob.addListener(onMovement(pose -> answers.add(CompletableFuture.supplyAsync(bob::isConnected)
                .completeOnTimeout(false, 5, TimeUnit.SECONDS)
                .join())));
        ada.move(ada.avatarId(), new Vec3(1, 0, 0));
        network.run(100);
        assertThat(answers).containsExactly(true);
    }

    @Test
    void whatFollowsAListenerThatThrowsIsStillTold() throws IOException {
        Participant ada = join(host, "ada");
        ParticipantListener faulty = event -> {
            throw new IllegalStateException("a listener's bug");
        };
        ada.addListener(faulty);
        CompletableFuture<Void> said = ada.sayConfirmed("hello", 0);
        assertThatThrownBy(() -> network.run(100)).hasMessage("a listener's bug");
        ada.removeListener(faulty);
        done(ada.sayConfirmed("again", 0));
        assertThat(said).isCompleted();
        assertThat(heard(ada).chat()).containsExactly("hello", "again");
    }

    @Test
    void aBreakEmptiesTheViewOfOthers() throws IOException {
        UUID bob = join(host, "bob").avatarId();
        Participant ada = join(host, "ada");
        network.remove(host.address());
        network.run(6000);
        assertThat(heard(ada).of(Event.Disappeared.class))
                .extracting(gone -> gone.object().id())
                .contains(bob);
        assertThat(ada.objects()).extracting(Snapshot::name).containsExactly("ada");
    }

    @Test
    void whatMakesNoSenseIsCountedAndHarmsNothing() throws IOException {
        ScriptedBubble bubble = scripted(Program.EXTENDED);
        Participant ada = join(bubble, JoinOptions.as("ada"));
        heard(ada).all.clear();
        bubble.send(new Mxp.DetachRequest());
        bubble.send(new Mxp.EjectResponse(12345, Failure.NONE));
        bubble.send(new Mxp.ListBubblesResponse(List.of()));
        bubble.send(new Extension.SchemaTable(new byte[3]));
        bubble.show(ObjectState.blank(new UUID(1, 1)).withPose(new Vec3(Float.NaN, 0, 0), Quat.IDENTITY), Ids.NIL);
        network.run(100);
        assertThat(ada.counters()).containsEntry(Counter.UNKNOWN_TYPE, 1L).containsEntry(Counter.REFUSED_INVALID, 2L);
        assertThat(heard(ada).all).isEmpty();
        assertThat(ada.isConnected()).isTrue();
    }

    @Test
    void aPlainParticipantDecodesWithTheTablesThatItWasGiven() throws IOException {
        done(join(host, "ada").inject(crate(prop())));
        Participant bob = join(host, JoinOptions.as("bob").plain(true).table(prop()));
        assertThat(bob.find("crate").orElseThrow().state().get("name").asText()).isEqualTo("Crate");
    }

    private static ParticipantListener onMovement(Consumer<Pose> then) {
        return new ParticipantListener() {
            @Override
            public void onEvent(Event event) {}

            @Override
            public void onMovement(UUID objectId, Pose pose) {
                then.accept(pose);
            }
        };
    }
}
