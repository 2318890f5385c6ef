package dev.vwip.transport.session;

import dev.vwip.transport.Counter;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.WireException;
import dev.vwip.wire.codec.KnownPoses;
import dev.vwip.wire.codec.PackedMovements;
import dev.vwip.wire.codec.PacketReader;
import org.jspecify.annotations.Nullable;

/** Turns a datagram's frames into messages. It acts on the session's own, and gives the rest to the listener. */
final class FrameHandler {
    /** More than one datagram holds. */
    private static final int LONG_MESSAGE_FRAMES = 6;

    /** POSES_LOST goes at most this often. */
    private static final long COMPLAINT_NANOS = 50_000_000;

    private final Session session;
    private final Sessions node;
    private @Nullable FrameAssembler assembler;
    private @Nullable KnownPoses poses;
    private long complainAt;

    FrameHandler(Session session, Sessions node) {
        this.session = session;
        this.node = node;
    }

    int partialBytes() {
        return assembler == null ? 0 : assembler.bytes();
    }

    void clear() {
        assembler = null;
        poses = null;
    }

    void handleAll(PacketReader packet, long now) {
        while (session.isOpen() && packet.nextFrame()) {
            MessageType type = packet.type();
            if (type == null) {
                node.counters.add(Counter.UNKNOWN_TYPE);
            } else if (packet.frameCount() == 1) {
                body(type, packet, packet.bytes(), packet.dataOffset(), packet.size(), now);
            } else {
                assemble(type, packet, now);
            }
        }
    }

    /** For a datagram whose other frames must wait. Handling these twice does no harm. */
    void handleAcknowledgements(PacketReader packet, long now) {
        while (session.isOpen() && packet.nextFrame()) {
            if (packet.type() == MessageType.ACKNOWLEDGE) {
                acknowledge(packet.bytes(), packet.dataOffset(), packet.size(), now);
            }
        }
    }

    private void assemble(MessageType type, PacketReader packet, long now) {
        FrameAssembler parts = assembler == null ? new FrameAssembler() : assembler;
        assembler = parts;
        session.longMessageAt = packet.frameCount() > LONG_MESSAGE_FRAMES ? now : session.longMessageAt;
        byte[] body = parts.add(packet, type);
        if (body != null) {
            body(type, packet, body, 0, body.length, now);
        } else if (!parts.makeRoom(session.limits)) {
            node.counters.add(Counter.LIMIT_PARTIAL_MESSAGES);
            session.end(Session.End.OVERFULL);
        }
        session.receiver.count();
    }

    private void body(MessageType type, PacketReader packet, byte[] bytes, int offset, int length, long now) {
        switch (type) {
            case MOVEMENT_EVENT, MOVEMENT_BATCH_EVENT -> movements(type, packet, bytes, offset, length, now);
            case POSES_LOST -> session.missedPoses(now);
            case ACKNOWLEDGE -> acknowledge(bytes, offset, length, now);
            case KEEPALIVE, AFTER -> {}
            default -> {
                Message message = session.ignored.contains(type) ? null : decode(type, bytes, offset, length);
                if (message != null) {
                    deliver(message, packet, now);
                }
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

    private void deliver(Message message, PacketReader packet, long now) {
        if (message instanceof Mxp.Throttle throttle) {
            session.sender.budget.throttle(Integer.toUnsignedLong(throttle.bytesPerSecond()));
            session.sender.unhindered = false;
        } else if (message instanceof Mxp.ChallengeRequest challenge) {
            session.send(new Mxp.ChallengeResponse(challenge.data()), Session.GENERAL_LANE);
        } else if (message.type().isSessionControl() && message.type().extension()) {
            session.roaming(message, now);
        } else {
            session.listener().onMessage(message, packet.messageId(), packet.packet());
        }
    }

    private void movements(MessageType type, PacketReader packet, byte[] bytes, int offset, int length, long now) {
        session.heardMovement();
        if (session.ignored.contains(type)) {
            return;
        }
        if (type == MessageType.MOVEMENT_BATCH_EVENT) {
            batch(packet, bytes, offset, length, now);
        } else if (length == Pose.MOVEMENT_BYTES) {
            Pose pose = node.workspace.pose;
            node.counters.add(Counter.MOVEMENTS_RECEIVED);
            session.listener().onMovement(pose.readMovement(bytes, offset), pose, packet.packet());
        } else {
            node.counters.add(Counter.MALFORMED);
        }
    }

    /** Only a bubble sends short batches, so only the side that dialled keeps poses. */
    private void batch(PacketReader packet, byte[] bytes, int offset, int length, long now) {
        poses = poses == null && session.opener ? new KnownPoses() : poses;
        int id = packet.packet();
        try {
            PackedMovements batch = node.workspace.batch.wrap(bytes, offset, length, poses, packet.firstSent());
            while (session.isOpen() && batch.next()) {
                node.counters.add(Counter.MOVEMENTS_RECEIVED);
                session.listener().onMovement(batch.objectIndex(), batch.pose(), id);
            }
            if (batch.unplaced() > 0) {
                complain(batch.unplaced(), now);
            }
        } catch (WireException e) {
            node.counters.add(Counter.MALFORMED);
        }
    }

    private void complain(int unplaced, long now) {
        node.counters.add(Counter.MOVEMENTS_UNPLACED, unplaced);
        if (now >= complainAt) {
            complainAt = now + COMPLAINT_NANOS;
            session.sendUnguaranteed(Encoded.of(new Extension.PosesLost()));
        }
    }

    private void acknowledge(byte[] bytes, int offset, int length, long now) {
        session.sender.acknowledge(bytes, offset, offset + length, now);
        node.flushSoon(session);
    }
}
