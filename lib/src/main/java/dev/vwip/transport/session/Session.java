package dev.vwip.transport.session;

import static java.util.Objects.requireNonNull;

import dev.vwip.transport.Counter;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.Message;
import dev.vwip.wire.Pose;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One MXP session: it acknowledges, resends, drops repeats, reassembles, keeps alive and times out. Messages that
 * are sent in one lane arrive in order, at any 0.5 peer. {@link Sessions} creates and drives it.
 */
public final class Session {
    /** The lane of messages that are about no object. */
    public static final long GENERAL_LANE = 0;

    private static final long TIMEOUT_NANOS = 5_000_000_000L;

    /** How long an opener waits for its answer from a peer that does acknowledge; checking a password takes time. */
    private static final long ANSWER_NANOS = 15_000_000_000L;

    /** Why a session ended. */
    public enum End {
        /** This side closed it. */
        CLOSED,
        /** Five seconds of silence. */
        SILENCE,
        /** The peer talks, but does not acknowledge. */
        UNACKNOWLEDGED,
        /** It went past one of its {@link SessionLimits}. */
        OVERFULL
    }

    final Sender sender;
    final Receiver receiver;
    long deadline;
    boolean flushSoon;
    boolean flushLater;
    boolean answered;
    boolean ignoresMovements;

    // Its place in the node's Pairings.
    long pairing;
    int host;

    @Nullable
    Session nextPaired;

    private final Sessions node;
    private @Nullable SessionListener listener;
    private long startedAt;
    private long heardAt;
    private boolean closing;
    private boolean proven;
    private boolean open = true;

    Session(Sessions node, InetSocketAddress peer, boolean opener, int openingPacket) {
        this.node = node;
        this.sender = new Sender(node, peer, opener, openingPacket);
        this.receiver = new Receiver(this, node, sender);
    }

    /** The lane of messages about an object. */
    public static long laneOf(UUID objectId) {
        return (objectId.getMostSignificantBits() * 0x9e3779b97f4a7c15L + objectId.getLeastSignificantBits())
                & Long.MAX_VALUE;
    }

    /** Sets who gets the messages from now on. */
    public void listen(SessionListener listener) {
        this.listener = listener;
    }

    public InetSocketAddress peer() {
        return sender.peer;
    }

    public boolean isOpen() {
        return open;
    }

    /** Whether the peer has shown, by acknowledging, that it is at its address. */
    public boolean isValidated() {
        return sender.unhindered || sender.allowance.validated();
    }

    /** Declares that the peer takes a long message's datagrams in any order, so that they need not go one by one. */
    public void pipeline() {
        sender.pipelined = true;
    }

    /** Has movements dropped unread. */
    public void ignoreMovements() {
        ignoresMovements = true;
    }

    /** The smoothed round-trip time, or 0 before the first measurement. */
    public long roundTripNanos() {
        return sender.flights.roundTripNanos();
    }

    /** Sends a message guaranteed, whatever its type, after the earlier ones of its lane. Returns its id. */
    public int send(Message message, long lane) {
        return send(Encoded.of(message), lane, Order.LANE, null);
    }

    /**
     * Sends a message guaranteed, and returns its id.
     *
     * @param onDelivery runs once the peer has acknowledged it
     */
    public int send(Encoded message, long lane, Order order, @Nullable Runnable onDelivery) {
        int id = node.takeMessageId();
        if (open && sender.queue.bytes() <= node.limits.queuedBytes()) {
            sender.queue.add(new Lane.Item(message, id, lane, order, onDelivery));
            node.flushLater(this);
        }
        return id;
    }

    /** Sends a message of at most one datagram, once. */
    public void sendUnguaranteed(Encoded message) {
        byte[] frames = new byte[message.wireBytes(0)];
        if (frames.length > Packets.MAX_SENT_BYTES - 2 * Packets.HEADER_BYTES) {
            throw new IllegalArgumentException("an unguaranteed message must fit one datagram");
        }
        int id = node.takeMessageId();
        for (int frame = 0, at = 0; frame < message.frameCount(); frame++) {
            at = Packets.putFrame(frames, at, message.type(), id, message.body(), frame);
        }
        sender.addLoose(frames);
        node.flushSoon(this);
    }

    /** Sends a MOVEMENT_EVENT, once. */
    public void sendMovement(int objectIndex, Pose pose) {
        byte[] frame = new byte[Packets.FRAME_HEADER_BYTES + Pose.MOVEMENT_BYTES];
        pose.putMovementFrame(frame, 0, node.takeMessageId(), objectIndex);
        sender.addLoose(frame);
        node.flushSoon(this);
    }

    /** Sends a MOVEMENT_EVENT at once, in a datagram of its own, unless the session's rate is limited. */
    public void sendMovement(int objectIndex, Pose pose, long now, Outbox out) {
        if (sender.unhindered) {
            sender.sendAlone(objectIndex, pose, now, out);
        } else {
            sendMovement(objectIndex, pose);
        }
    }

    /** How many messages of a lane wait to be sent. */
    public int backlog(long lane) {
        return sender.queue.backlog(lane);
    }

    /** Drops a lane's unsent {@link Order#REPLACEABLE} messages; the caller sends the newest state in their place. */
    public void dropReplaceable(long lane) {
        sender.queue.dropReplaceable(lane);
    }

    /** Whether a THROTTLE or congestion limits what may be sent. */
    public boolean isLimited(long now) {
        if (sender.unhindered) {
            return false;
        }
        sender.allowance.refill(now, sender.flights.congested());
        return sender.allowance.limited();
    }

    /** The bytes that a limited session may send now. */
    public int availableBytes() {
        return sender.allowance.availableBytes();
    }

    /** The most that {@link #availableBytes} can be. */
    public int burstBytes() {
        return sender.allowance.burstBytes();
    }

    /** Ends the session once every guaranteed message has arrived. */
    public void closeWhenDelivered() {
        closing = true;
        node.flushSoon(this);
    }

    /** Ends the session now. What is owed and unguaranteed still goes out. */
    public void close() {
        end(End.CLOSED);
    }

    boolean isPairedWith(InetSocketAddress from, int peerSessionId) {
        return pairing == SessionIndex.pairing(from, peerSessionId)
                && host == from.getAddress().hashCode()
                && (from.getAddress() instanceof Inet4Address || from.equals(peer()));
    }

    SessionListener listener() {
        return requireNonNull(listener);
    }

    void receive(PacketReader packet, long now) {
        if (open) {
            heardAt = now;
        }
        if (!proven) {
            sender.allowance.received(packet.length());
            proven = sender.allowance.validated();
        }
        receiver.receive(packet, now);
    }

    /** Sends what is due and sets the next deadline. Returns false once an ended session need not be remembered. */
    boolean flush(long now, Outbox out) {
        startedAt = startedAt == 0 ? now : startedAt;
        heardAt = Math.max(heardAt, startedAt);
        if (open) {
            flushOpen(now, out);
        }
        if (open) {
            deadline = Math.min(sender.deadline(now), heardAt + TIMEOUT_NANOS);
            return true;
        }
        // It lingers to acknowledge repeats, and so that a late copy of its opening packet opens nothing.
        sender.flushUnguaranteed(now, out);
        deadline = heardAt + TIMEOUT_NANOS;
        return now < deadline;
    }

    private void flushOpen(long now, Outbox out) {
        if (now - heardAt >= TIMEOUT_NANOS || (!answered && now - startedAt >= ANSWER_NANOS)) {
            node.counters.add(Counter.TIMEOUTS);
            end(End.SILENCE);
        } else if (sender.queue.bytes() > node.limits.queuedBytes()) {
            node.counters.add(Counter.LIMIT_QUEUE);
            giveUp(End.OVERFULL);
        } else if (!sender.flush(now, out)) {
            giveUp(End.UNACKNOWLEDGED);
        } else if (closing && sender.queue.messages() == 0) {
            end(End.CLOSED);
        }
    }

    private void giveUp(End end) {
        node.counters.add(Counter.GUARANTEED_LOST, sender.queue.messages());
        end(end);
    }

    void end(End end) {
        if (open) {
            open = false;
            sender.queue.clear();
            sender.flights.clear();
            node.ended(this);
            SessionListener last = listener();
            listener = null;
            last.onEnd(end);
        }
    }
}
