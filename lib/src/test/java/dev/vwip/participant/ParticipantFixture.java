package dev.vwip.participant;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.BubbleLimits;
import dev.vwip.table.Table;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.AbstractThrowableAssert;

/** Bubbles and participants in virtual time. */
abstract class ParticipantFixture {
    /** A real bubble, of range 100. */
    record Host(Bubble bubble, InetSocketAddress address) {
        Optional<Snapshot> object(UUID id) {
            return bubble.objects().stream()
                    .filter(resident ->
                            resident.local() && resident.object().id().equals(id))
                    .map(resident -> resident.object())
                    .findFirst();
        }

        boolean holds(UUID id) {
            return object(id).isPresent();
        }
    }

    final SimulatedNetwork network = new SimulatedNetwork(1);
    private final Map<Participant, Heard> heard = new HashMap<>();
    private final Map<Participant, InetSocketAddress> addresses = new HashMap<>();

    Host host() {
        return host(new BubbleConfig());
    }

    Host host(BubbleConfig config) {
        Bubble bubble = bubble(config);
        return new Host(bubble, network.add(bubble));
    }

    /** A crash, and a new bubble at the same address under another id. */
    Host restart(Host host, BubbleConfig config) {
        Bubble bubble = bubble(config);
        return new Host(bubble, network.add(host.address(), bubble));
    }

    private Bubble bubble(BubbleConfig config) {
        return new Bubble(config.id(Ids.random(network.random())).range(100).random(network.random()));
    }

    /** A bubble that is linked to another, with its centre 200 m along X. */
    Host eastOf(Host west, BubbleConfig config) throws IOException {
        Host east = host(config);
        network.await(west.bubble().attach(east.address(), east.bubble().id(), new Vec3(200, 0, 0)));
        return east;
    }

    ScriptedBubble scripted(Program program) {
        return new ScriptedBubble(network, program);
    }

    static BubbleConfig limited(int objectsPerParticipant, int payloadBytes) {
        BubbleLimits usual = BubbleLimits.DEFAULT;
        return new BubbleConfig()
                .limits(new BubbleLimits(
                        usual.connections(),
                        usual.objects(),
                        objectsPerParticipant,
                        payloadBytes,
                        usual.schemas(),
                        usual.pendingRequests(),
                        usual.partialMessages(),
                        usual.partialBytes(),
                        usual.queuedBytes()));
    }

    /** Starts a participant, and does not wait for it. */
    Participant start(InetSocketAddress address, UUID bubbleId, JoinOptions options) {
        Heard listener = new Heard();
        Participant participant = new Participant(
                address,
                MxpUrl.of(address, bubbleId),
                options.random(network.random()).listener(listener));
        heard.put(participant, listener);
        addresses.put(participant, network.add(participant));
        return participant;
    }

    Participant join(Host host, String name) throws IOException {
        return join(host, JoinOptions.as(name));
    }

    Participant join(Host host, JoinOptions options) throws IOException {
        return ready(start(host.address(), host.bubble().id(), options));
    }

    Participant join(ScriptedBubble bubble, JoinOptions options) throws IOException {
        return ready(start(bubble.address, bubble.id, options));
    }

    private Participant ready(Participant participant) throws IOException {
        done(participant.ready());
        return participant;
    }

    static JoinOptions at(String name, float x) {
        return JoinOptions.as(name).avatar(new Attributes().at(x, 0, 0));
    }

    Heard heard(Participant participant) {
        return heard.get(participant);
    }

    SimulatedNetwork.HostPath pathOf(Participant participant) {
        return network.path(addresses.get(participant));
    }

    /** Nothing passes between a participant and a bubble, until the network is healed. */
    void cut(Participant participant, InetSocketAddress bubble) {
        InetSocketAddress own = addresses.get(participant);
        network.partition(
                (from, to) -> (from.equals(own) && to.equals(bubble)) || (from.equals(bubble) && to.equals(own)));
    }

    /** Waits for a request, and then for its events to reach everyone. */
    <T> T done(CompletableFuture<T> request) throws IOException {
        T result = network.await(request);
        network.run(100);
        return result;
    }

    AbstractThrowableAssert<?, ? extends Throwable> assertFails(CompletableFuture<?> future) {
        return assertThatThrownBy(() -> network.await(future)).isNotInstanceOf(AssertionError.class);
    }

    /** The virtual milliseconds until a future is done, either way. */
    long millisUntil(CompletableFuture<?> future) throws IOException {
        long start = network.now();
        network.await(future.handle((value, failure) -> true));
        return (network.now() - start) / 1_000_000;
    }

    UUID inject(Participant owner, String name, float x) throws IOException {
        return done(owner.inject(Attributes.named(name).at(x, 0, 0))).id();
    }

    static Table prop() throws IOException {
        return Table.load(TestFiles.testdata("schemas/prop.xml"));
    }

    static Attributes crate(Table prop) {
        return Attributes.named("crate").schema(prop).set("name", "Crate").set("mesh", "crate.blat.bz2");
    }
}
