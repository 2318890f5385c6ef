package dev.vwip.bubble;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** A bubble on a simulated network, with ways to put peers in it. */
final class TestBubble {
    static final UUID ID = UUID.fromString("0b0bb1e0-0000-4000-8000-00000000000a");

    final SimulatedNetwork network;
    final List<String> log = new ArrayList<>();
    final Bubble bubble;
    final InetSocketAddress address;

    /** What each participant has heard. */
    private final Map<Participant, List<Event>> events;

    TestBubble() {
        this(new BubbleConfig());
    }

    TestBubble(long seed) {
        this(new SimulatedNetwork(seed), new HashMap<>(), new BubbleConfig().id(ID));
    }

    TestBubble(BubbleConfig config) {
        this(new SimulatedNetwork(1), new HashMap<>(), config.id(ID));
    }

    private TestBubble(SimulatedNetwork network, Map<Participant, List<Event>> events, BubbleConfig config) {
        this.network = network;
        this.events = events;
        bubble = new Bubble(config.random(network.random()).log(log::add));
        address = network.add(bubble);
    }

    /** A second bubble, attached with its centre at {@code x}. */
    TestBubble neighbour(BubbleConfig config, float x) throws IOException {
        TestBubble other = new TestBubble(network, events, config.id(Ids.random(network.random())));
        network.await(bubble.attach(other.address, other.bubble.id(), new Vec3(x, 0, 0)));
        return other;
    }

    RawPeer raw() {
        return new RawPeer(network, address, Program.PLAIN);
    }

    RawPeer rawExtended() {
        return new RawPeer(network, address, Program.EXTENDED);
    }

    Participant join(String name, float x) throws IOException {
        return join(JoinOptions.as(name).avatar(new Attributes().at(x, 0, 0)));
    }

    Participant join(JoinOptions options) throws IOException {
        List<Event> heard = new ArrayList<>();
        Participant participant = new Participant(
                address,
                MxpUrl.of(address, bubble.id()),
                options.random(network.random()).listener(heard::add));
        events.put(participant, heard);
        network.add(participant);
        network.await(participant.ready());
        return participant;
    }

    /** Waits for a request, and then for its events to reach everyone. */
    <T> T done(CompletableFuture<T> request) throws IOException {
        T result = network.await(request);
        network.run(100);
        return result;
    }

    <T extends Event> List<T> heard(Participant participant, Class<T> type) {
        return events.get(participant).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    long count(Counter counter) {
        return bubble.status().counters().get(counter);
    }

    boolean holds(UUID id) {
        return bubble.objects().stream()
                .anyMatch(resident -> resident.local() && resident.object().id().equals(id));
    }

    static Attributes crate() {
        return Attributes.named("crate")
                .at(3, 0, 0)
                .schema(Actor.PROP)
                .set("name", "Crate")
                .set("mesh", "crate.blat.bz2");
    }
}
