package dev.vwip.bubble;

import dev.vwip.testkit.SimulatedNetwork;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads all that bubbles send to plain participants as a {@link NaiveReader}, and checks that time never runs back. */
final class PlainWatch {
    /** The least time for which a bubble waits before it repeats the pose of an object at rest. */
    private static final long REST_MILLIS = 400;

    /** One session's reader, and the newest version of each index that it has been told of. */
    static final class Stream {
        final NaiveReader reader = new NaiveReader(false);
        final Map<Integer, Float> versions = new HashMap<>();

        /** When the newest pose that it has of each index was sent. */
        final Map<Integer, Long> posesSent = new HashMap<>();

        long lastAt;
    }

    record Key(InetSocketAddress bubble, InetSocketAddress participant, int session) {}

    final Map<Key, Stream> streams = new LinkedHashMap<>();

    PlainWatch(SimulatedNetwork network, List<Actor> actors) {
        Set<InetSocketAddress> plain = actors.stream()
                .filter(actor -> actor.plain)
                .map(actor -> actor.address)
                .collect(Collectors.toSet());
        network.onDelivery(datagram -> {
            if (plain.contains(datagram.to())) {
                PacketReader packet = datagram.read();
                Stream stream = streams.computeIfAbsent(
                        new Key(datagram.from(), datagram.to(), packet.session()), key -> new Stream());
                stream.lastAt = network.now();
                stream.reader
                        .take(packet, message -> isStraggler(stream, packet, message))
                        .forEach(message -> check(stream, message));
            }
        });
    }

    /**
     * A naive peer is promised the right pose only if the network delays no movement for longer than a bubble waits for an
     * object to rest. So it is spared a movement that is that late, and that a newer pose of the object has overtaken. One
     * that the bubble sent again is no such case.
     */
    private static boolean isStraggler(Stream stream, PacketReader packet, Message message) {
        if (message instanceof Mxp.PerceptionEvent event) {
            stream.posesSent.merge(event.object().index(), packet.firstSent(), Math::max);
        }
        return message instanceof Mxp.MovementEvent event
                && packet.firstSent() < stream.posesSent.merge(event.objectIndex(), packet.firstSent(), Math::max)
                && packet.resendCount() == 0
                && Packets.time(stream.lastAt) - packet.firstSent() >= REST_MILLIS;
    }

    private static void check(Stream stream, Message message) {
        if (message instanceof Mxp.PerceptionEvent event) {
            Float before =
                    stream.versions.put(event.object().index(), event.object().mass());
            if (before != null && before > event.object().mass()) {
                throw new AssertionError("version " + event.object().mass() + " of "
                        + event.object().id() + " came after " + before);
            }
        }
    }

    /** What a careless peer would believe, from the session that it last heard. */
    Collection<ObjectState> view(InetSocketAddress bubble, InetSocketAddress participant) {
        return streams.entrySet().stream()
                .filter(entry -> entry.getKey().bubble().equals(bubble)
                        && entry.getKey().participant().equals(participant))
                .map(Map.Entry::getValue)
                .max(Comparator.comparingLong(stream -> stream.lastAt))
                .orElseThrow()
                .reader
                .objects
                .values();
    }
}
