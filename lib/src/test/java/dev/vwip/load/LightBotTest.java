package dev.vwip.load;

import static dev.vwip.load.SimulatedPlatform.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Authenticator.Access;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.load.measure.Count;
import dev.vwip.load.report.TextReport;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.PacketReader;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Walkers that cannot be handed over take a lighter form, which neither a bubble nor a result may tell from the full. */
class LightBotTest {
    private SimulatedPlatform simulation = new SimulatedPlatform();

    private Participant visitor(String name) {
        Participant participant = new Participant(
                simulation.address, MxpUrl.of(simulation.address, simulation.bubble.id()), JoinOptions.as(name));
        simulation.network.add(participant);
        return participant;
    }

    /** What the bubble is sent, by type, with the avatars that it is asked to inject. */
    private Map<String, Integer> traffic() {
        Map<String, Integer> sent = new TreeMap<>();
        simulation.network.onSend(datagram -> {
            for (PacketReader packet = datagram.read();
                    datagram.to().equals(simulation.address) && packet.nextFrame(); ) {
                if (packet.type() == MessageType.INJECT_REQUEST) {
                    Mxp.InjectRequest inject = (Mxp.InjectRequest)
                            packet.type().decode(packet.bytes(), packet.dataOffset(), packet.size());
                    sent.put(inject.object().withIdentity(Ids.NIL, 0, Ids.NIL).toString(), 1);
                } else if (packet.type() != MessageType.ACKNOWLEDGE && packet.type() != MessageType.KEEPALIVE) {
                    sent.merge(packet.type() + (packet.guaranteed() ? ", guaranteed" : ""), 1, Integer::sum);
                }
            }
        });
        return sent;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sendsAndMeasuresWhatAFullParticipantDoes(boolean plain) throws IOException {
        List<Map<String, Integer>> sent = new ArrayList<>();
        List<LoadResult> results = new ArrayList<>();
        List<Integer> light = new ArrayList<>();
        for (float range : new float[] {71, 70}) {
            simulation = new SimulatedPlatform(new BubbleConfig().range(range).awareness(30));
            sent.add(traffic());
            results.add(simulation.prepare(new LoadOptions().plain(plain)).run(walkers(30, 10)));
            light.add(simulation.lightSockets);
        }
        assertThat(light).as("the square's corner is 70.7 m out").containsExactly(29, 0);
        assertThat(sent.get(0)).isEqualTo(sent.get(1)).containsEntry("MOVEMENT_EVENT, guaranteed", 30);
        for (Count count : List.of(Count.MOVEMENTS, Count.UPDATES, Count.EXPECTED, Count.UPDATE_BYTES)) {
            assertThat(results.get(0).run.total().get(count))
                    .as(count.key())
                    .isPositive()
                    .isEqualTo(results.get(1).run.total().get(count));
        }
    }

    @Test
    void walkersWhoseSquareCrossesABorderFollowTheirAvatars() throws IOException {
        simulation = new SimulatedPlatform(new BubbleConfig().range(20));
        Bubble east = new Bubble(new BubbleConfig().range(200));
        simulation.network.add(east);
        simulation.network.await(east.attach(simulation.address, simulation.bubble.id(), new Vec3(-30, 0, 0)));
        assertThat(simulation.run(walkers(6, 5)).run.total().failures).isEmpty();
        assertThat(east.status().counters().get(Counter.HANDOVERS_IN)).isGreaterThan(1);
    }

    @Test
    void joinsAgainWhenTheBubbleComesBack() throws IOException {
        Bubble restarted = new Bubble(new BubbleConfig());
        simulation.network.after(2000, () -> simulation.network.add(simulation.address, restarted));
        LoadResult result = simulation.run(walkers(5, 15));
        assertThat(result.run.total().failures)
                .containsExactly(Map.entry("disconnected: the bubble stopped answering", 5L));
        assertThat(result.value("joined")).isEqualTo(5);
        assertThat(result.run.timeline().points().get(12).get(Count.UPDATES)).isEqualTo(5 * 4 * 10);
        assertThat(restarted.objects()).isEmpty();
    }

    @Test
    void aRefusalIsAFailureAndNoJoin() throws IOException {
        simulation = new SimulatedPlatform(new BubbleConfig()
                .authenticator((name, secret) ->
                        CompletableFuture.completedFuture(name.equals("p-3") ? Access.DENIED : Access.PARTICIPANT)));
        LoadResult result = simulation.prepare(new LoadOptions().prefix("p")).run(walkers(4, 1));
        assertThat(result.value("joined")).isEqualTo(3);
        assertThat(result.run.total().failures.keySet())
                .singleElement()
                .asString()
                .contains("was refused");
        assertThat(simulation.sockets).isZero();
    }

    @Test
    void anAvatarThatIsEjectedStopsAndSaysSo() throws IOException {
        simulation = new SimulatedPlatform(
                new BubbleConfig().authenticator((name, secret) -> CompletableFuture.completedFuture(Access.DAEMON)));
        Participant warden = visitor("warden");
        simulation.network.after(2000, () -> {
            var unused = warden.eject(warden.find("walker-3").orElseThrow().id());
        });
        assertThat(simulation.run(walkers(4, 3)).run.total().failures)
                .containsExactly(Map.entry("the avatar is gone", 1L));
    }

    @Test
    void declinesAnInteraction() throws IOException {
        Participant ada = visitor("ada");
        List<CompletableFuture<Interaction>> asked = new ArrayList<>();
        simulation.network.after(
                1000,
                () -> asked.add(ada.interact(ada.find("walker-2").orElseThrow().id(), "wave", Payload.NONE)));
        simulation.run(walkers(2, 1));
        assertThatThrownBy(asked.get(0)::join)
                .cause()
                .isInstanceOfSatisfying(
                        RefusedException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(Failure.UNSUPPORTED));
    }

    @Test
    void watchesWhatAScriptBeginsToMoveLater() throws IOException {
        LoadResult result = simulation.run(SimulatedPlatform.scenario("""
                duration: 5s
                groups:
                  - {name: still, participants: 4, speed: 0}
                  - name: player
                    participants: 1
                    script: |
                      inject ball
                      wait 1s
                      walk ball --random --for 2s
                """));
        assertThat(simulation.lightSockets).isEqualTo(3);
        assertThat(result.value("updates")).isEqualTo(20 * 4);
        assertThat(result.run.total().get(Count.FOREIGN_UPDATES)).isZero();
    }

    @Test
    void everyGroupHasAnObserver() throws IOException {
        LoadResult result = simulation.prepare(new LoadOptions().observers(2)).run(SimulatedPlatform.scenario("""
                duration: 2s
                groups:
                  - {name: west, participants: 40, speed: 0, center: [-400, 0, 0]}
                  - {name: east, participants: 4, center: [400, 0, 0]}
                """));
        assertThat(result.run.total().get(Count.OBSERVERS)).isEqualTo(2 + 1);
        assertThat(result.value("updates")).isEqualTo(3 * 20);
    }

    @ParameterizedTest
    @ValueSource(floats = {1000, 10})
    void onlyObserversMeasure(float range) throws IOException {
        simulation = new SimulatedPlatform(new BubbleConfig().range(range));
        LoadResult result = simulation
                .prepare(new LoadOptions().observers(3))
                .run(walkers(10, 2).withWarmUp(Duration.ZERO));
        assertThat(result.run.total().get(Count.MOVEMENTS)).isEqualTo(10 * 20);
        assertThat(result.value("updates")).isEqualTo(3 * 9 * 20);
        assertThat(result.value("delivered")).isEqualTo(1);
        assertThat(TextReport.of(SimulatedPlatform.result(SimulatedPlatform.json(result)).run))
                .contains("of 10 participants, 3 observing");
    }
}
