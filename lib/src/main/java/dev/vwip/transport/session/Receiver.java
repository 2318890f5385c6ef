package dev.vwip.transport.session;

import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Flights.Flight;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.WireException;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.PackedMovements;
import dev.vwip.wire.codec.PacketReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The receiving half of a session: drops repeats, joins frames, and hands each message on once. */
final class Receiver {
    private static final int REMEMBERED_UNGUARANTEED = 256;

    private final Session session;
    private final Sessions node;
    private final Sender sender;
    private final SeenIds guaranteed = new SeenIds(2 * Flights.MAX_SPAN);
    private final SeenIds unguaranteed = new SeenIds(REMEMBERED_UNGUARANTEED);
    private @Nullable FrameAssembler reassembly;

    Receiver(Session session, Sessions node, Sender sender) {
        this.session = session;
        this.node = node;
        this.sender = sender;
    }

    boolean isRepeat(PacketReader packet) {
        return guaranteed.check(packet.packet()) == SeenIds.Verdict.REPEATED;
    }

    void receive(PacketReader packet, long now) {
        if (session.isOpen() && !packet.guaranteed() && unguaranteed.addIfNext(packet.packet())) {
            frames(packet, now);
            return;
        }
        SeenIds seen = packet.guaranteed() ? guaranteed : unguaranteed;
        SeenIds.Verdict verdict = seen.check(packet.packet());
        boolean fresh = verdict == SeenIds.Verdict.FRESH;
        // A packet that may not have been processed is never acknowledged: its sender must find out.
        if (packet.guaranteed() && (fresh ? session.isOpen() : verdict == SeenIds.Verdict.REPEATED)) {
            sender.owe(packet.packet());
            node.flushSoon(session);
        }
        if (!fresh) {
            node.counters.add(Counter.DUPLICATES);
        } else if (session.isOpen()) {
            seen.add(packet.packet());
            frames(packet, now);
        }
    }

    private void frames(PacketReader packet, long now) {
        while (session.isOpen() && packet.nextFrame()) {
            frame(packet, now);
        }
    }

    private void frame(PacketReader packet, long now) {
        MessageType type = packet.type();
        if (type == null) {
            node.counters.add(Counter.UNKNOWN_TYPE);
        } else if (packet.frameCount() == 1) {
            body(type, packet, packet.bytes(), packet.dataOffset(), packet.size(), now);
        } else {
            if (reassembly == null) {
                reassembly = new FrameAssembler(node.limits);
            }
            byte[] body = reassembly.add(packet, type);
            if (body != null) {
                body(type, packet, body, 0, body.length, now);
            } else if (!reassembly.makeRoom()) {
                node.counters.add(Counter.LIMIT_PARTIAL_MESSAGES);
                session.end(Session.End.OVERFULL);
            }
        }
    }

    private void body(MessageType type, PacketReader packet, byte[] bytes, int offset, int length, long now) {
        if (session.ignoresMovements
                && (type == MessageType.MOVEMENT_EVENT || type == MessageType.MOVEMENT_BATCH_EVENT)) {
            return;
        }
        if (type == MessageType.MOVEMENT_EVENT && length == Pose.MOVEMENT_BYTES) {
            Pose pose = node.workspace.pose;
            node.counters.add(Counter.MOVEMENTS_RECEIVED);
            session.listener().onMovement(pose.readMovement(bytes, offset), pose, packet.packet());
        } else if (type == MessageType.MOVEMENT_BATCH_EVENT) {
            batch(bytes, offset, length, packet.packet());
        } else if (type == MessageType.ACKNOWLEDGE) {
            acknowledge(bytes, offset, length, now);
        } else if (type != MessageType.KEEPALIVE) {
            Message message = decode(type, bytes, offset, length);
            if (message != null) {
                deliver(message, packet);
            }
        }
    }

    private @Nullable Message decode(MessageType type, byte[] bytes, int offset, int length) {
        try {
            return type.decode(bytes, offset, length);
        } catch (WireException e) {
            node.counters.add(Counter.MALFORMED);
            return null;
        }
    }

    private void deliver(Message message, PacketReader packet) {
        if (message instanceof Mxp.Throttle throttle) {
            sender.throttle(Integer.toUnsignedLong(throttle.bytesPerSecond()));
        } else if (message instanceof Mxp.ChallengeRequest challenge) {
            session.send(new Mxp.ChallengeResponse(challenge.data()), Session.GENERAL_LANE);
        } else {
            session.answered = true;
            session.listener().onMessage(message, packet.messageId(), packet.packet());
        }
    }

    private void batch(byte[] bytes, int offset, int length, int packet) {
        try {
            for (PackedMovements batch = node.workspace.batch.wrap(bytes, offset, length); batch.next(); ) {
                node.counters.add(Counter.MOVEMENTS_RECEIVED);
                session.listener().onMovement(batch.objectIndex(), batch.pose(), packet);
            }
        } catch (WireException e) {
            node.counters.add(Counter.MALFORMED);
        }
    }

    private void acknowledge(byte[] bytes, int offset, int length, long now) {
        List<Runnable> delivered = new ArrayList<>();
        for (int at = offset; at + 4 <= offset + length; at += 4) {
            Flight flight = sender.flights.acknowledge(Bytes.i32(bytes, at), now);
            if (flight != null) {
                sender.allowance.validate();
                flight.lanes.forEach(lane -> sender.queue.acknowledged(lane, delivered));
            }
        }
        delivered.forEach(Runnable::run);
        node.flushSoon(session);
    }
}
