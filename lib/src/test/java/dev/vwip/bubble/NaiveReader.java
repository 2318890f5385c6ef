package dev.vwip.bubble;

import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What the least careful 0.5 peer would make of one session's datagrams: it drops repeats and applies the rest as they
 * come. It shares no logic with the participant, and fails on whatever the reference could not take.
 */
final class NaiveReader {
    final Map<Integer, ObjectState> objects = new HashMap<>();
    final List<Message> messages = new ArrayList<>();
    final List<Integer> messageIds = new ArrayList<>();
    private final Set<Integer> seen = new HashSet<>();
    private final Map<Integer, SortedMap<Integer, byte[]>> partial = new HashMap<>();
    private final boolean extended;

    NaiveReader(boolean extended) {
        this.extended = extended;
    }

    /** Returns the messages that the datagram completes. */
    List<Message> take(PacketReader packet) {
        return take(packet, message -> false);
    }

    /** The same, though it does not apply the messages that it is spared. */
    List<Message> take(PacketReader packet, Predicate<Message> spared) {
        int before = messages.size();
        if (!seen.add(packet.packet())) {
            return List.of();
        }
        boolean guaranteed = false;
        while (packet.nextFrame()) {
            guaranteed |= packet.type().guaranteed();
            require(extended || !packet.type().extension(), "an extension message went to a plain peer");
            frame(packet, spared);
        }
        require(packet.guaranteedFlag() == (guaranteed ? 1 : 0), "the guaranteed flag does not match the frames");
        require(packet.length() <= Packets.MAX_SENT_BYTES, "the datagram is too long");
        return messages.subList(before, messages.size());
    }

    private void frame(PacketReader packet, Predicate<Message> spared) {
        SortedMap<Integer, byte[]> frames = partial.computeIfAbsent(packet.messageId(), id -> new TreeMap<>());
        require(extended || frames.isEmpty() == (packet.frameIndex() == 0), "a frame overtook its message's frame 0");
        int at = packet.dataOffset();
        frames.put(packet.frameIndex(), Arrays.copyOfRange(packet.bytes(), at, at + packet.size()));
        if (frames.size() == packet.frameCount()) {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            partial.remove(packet.messageId()).values().forEach(body::writeBytes);
            Message message = packet.type().decode(body.toByteArray(), 0, body.size());
            messages.add(message);
            messageIds.add(packet.messageId());
            if (!spared.test(message)) {
                apply(message);
            }
        }
    }

    private void apply(Message message) {
        if (message instanceof Mxp.PerceptionEvent event) {
            objects.put(event.object().index(), event.object());
        } else if (message instanceof Mxp.MovementEvent event) {
            objects.computeIfPresent(
                    event.objectIndex(), (index, object) -> object.withPose(event.location(), event.orientation()));
        } else if (message instanceof Mxp.DisappearanceEvent event) {
            require(
                    objects.remove(event.objectIndex()) != null || extended,
                    "an object disappeared before it was perceived");
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
