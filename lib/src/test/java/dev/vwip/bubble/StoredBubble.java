package dev.vwip.bubble;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** A bubble of range 100 on a {@link SimulatedDisk}, which can crash and start again. */
final class StoredBubble {
    final SimulatedNetwork network;
    final SimulatedDisk disk;
    final UUID id;
    final InetSocketAddress address;
    final List<String> log = new ArrayList<>();
    Bubble bubble;

    private final Supplier<BubbleConfig> config;
    private Runnable dial = () -> {};

    StoredBubble(SimulatedNetwork network, int number) {
        this(network, number, BubbleConfig::new);
    }

    StoredBubble(SimulatedNetwork network, int number, Supplier<BubbleConfig> config) {
        this.network = network;
        this.config = config;
        disk = new SimulatedDisk(network);
        id = new UUID(0xb, number);
        address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1253 + 10 * number);
        start();
    }

    void start() {
        bubble = new Bubble(config.get()
                .id(id)
                .range(100)
                .storage(disk)
                .random(network.random())
                .log(log::add));
        network.add(address, bubble);
        dial.run();
    }

    void crash() {
        network.remove(address);
        disk.crash();
    }

    void restart() {
        crash();
        start();
    }

    /** Now, and after each start. */
    void link(InetSocketAddress neighbour, float x) {
        dial = () -> {
            var unused = bubble.attach(neighbour, Ids.NIL, new Vec3(x, 0, 0));
        };
        dial.run();
    }

    /** Each time with another avatar, and so under another participant id. */
    Participant join(String name) throws IOException {
        return join(JoinOptions.as(name));
    }

    Participant join(JoinOptions options) throws IOException {
        Participant participant = new Participant(address, MxpUrl.of(address, id), options.random(network.random()));
        network.add(participant);
        network.await(participant.ready());
        return participant;
    }

    UUID inject(Participant owner) throws IOException {
        return network.await(owner.inject(TestBubble.crate().persistent(true))).id();
    }

    /** An object that lives here. */
    Optional<Snapshot> object(UUID objectId) {
        return bubble.objects().stream()
                .filter(BubbleStatus.Resident::local)
                .map(BubbleStatus.Resident::object)
                .filter(object -> object.id().equals(objectId))
                .findFirst();
    }

    static Attributes labelled(String label) {
        return new Attributes().set("name", label);
    }

    static String label(Snapshot crate) {
        return crate.state().get("name").textValue();
    }
}
