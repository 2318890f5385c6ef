package dev.vwip.transport.session;

import static java.util.Objects.requireNonNull;

import dev.vwip.transport.Counter;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.path.DatagramSize;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Pose;
import dev.vwip.wire.SecureAddress;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.util.Set;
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

    /** How long a session may take to be established; checking a password takes time. */
    private static final long OPENING_NANOS = 15_000_000_000L;

    /** When movements stop for this long, the reason may be a NAT that has forgotten the opener's port. */
    private static final long QUIET_NANOS = 400_000_000;

    /** Longer than a short movement reaches back, and than a batch may wait for its datagram besides. */
    private static final long WHOLE_POSES_NANOS = 1_000_000_000;

    /** Why a session ended. */
    public enum End {
        /** This side closed it. */
        CLOSED,
        /** Five seconds of silence, or it was not established in time. */
        SILENCE,
        /** The peer talks, but does not acknowledge. */
        UNACKNOWLEDGED,
        /** It went past one of its {@link SessionLimits}. */
        OVERFULL
    }

    final boolean opener;
    final Sender sender;
    final Receiver receiver;
    SessionLimits limits;
    long deadline;
    long longMessageAt;
    boolean flushSoon;
    boolean flushLater;
    Set<MessageType> ignored = Set.of();

    // Its place in the node's SessionIndex.
    InetSocketAddress source;
    long pairing;
    int host;

    @Nullable
    Session nextPaired;

    private final Sessions node;
    private final long connection;
    private @Nullable SessionListener listener;
    private @Nullable Roaming roaming;
    private long startedAt;
    private long heardAt;
    private long wholePosesUntil;
    private boolean established;
    private boolean closing;
    private boolean proven;
    private boolean open = true;

    // An opener that may roam, and sends no stream of its own, speaks up when the stream to it stops.
    private boolean mindsQuiet;
    private boolean streamedTo;

    Session(Sessions node, InetSocketAddress peer, boolean opener, int openingPacket) {
        this.node = node;
        this.opener = opener;
        this.source = peer;
        this.connection = SecureAddress.connectionOf(peer);
        this.limits = opener ? node.limits : SessionLimits.OPENING;
        this.sender = new Sender(node, peer, opener, openingPacket);
        this.receiver = new Receiver(this, node);
        sender.flights.congestion.roundTrip().reportTo(nanos -> node.roundTrips.accept(nanos));
        limitDatagrams(
                connection < 0 ? node.datagramBytes : Math.min(node.datagramBytes, SecureAddress.MAX_DATAGRAM_BYTES));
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

    /**
     * Declares that the JOIN or ATTACH has succeeded. Until then an accepted session may hold very little, and any
     * session ends after 15 seconds.
     *
     * @param extension the version of the extension that both ends speak, or 0
     */
    public void establish(int extension) {
        established = true;
        limits = node.limits;
        sender.queue.speak(extension);
        if (extension >= 2 && !opener && node.letRoam(this)) {
            roaming = Roaming.create(node.random);
        }
    }

    /** Where the peer is now. One with version 2 of the extension can move. */
    public InetSocketAddress peer() {
        return sender.peer;
    }

    public boolean isOpen() {
        return open;
    }

    /** Whether the peer has shown, by acknowledging, that it is at its address. */
    public boolean isValidated() {
        return sender.unhindered || sender.budget.validated();
    }

    /**
     * Notes the packet of a plain peer's request. If that is the next after the opening one and has acknowledged nothing,
     * the peer is hasty: it would give up before its own next acknowledgement. Then nothing waits for the session's first
     * message any longer, and a short answer does not wait for its lane.
     */
    public void askedIn(int packet) {
        if (!isValidated() && packet == sender.acks.opening + 1) {
            sender.queue.answerAtOnce();
        }
    }

    /** Has the listener's messages of these types dropped unread. */
    public void ignore(Set<MessageType> types) {
        ignored = types;
    }

    /** Notes that the peer may lack the recent poses from which a short movement is placed. */
    public void missedPoses(long now) {
        wholePosesUntil = now + WHOLE_POSES_NANOS;
    }

    /** Whether it has been sent whole poses for long enough since {@link #missedPoses}. */
    public boolean hasRecentPoses(long now) {
        return now >= wholePosesUntil;
    }

    /** Sends this peer no datagram of more bytes, which are at least {@link DatagramSize#MIN_BYTES}. */
    public void limitDatagrams(int bytes) {
        sender.flights.size.limit(bytes);
        sender.settle();
    }

    /**
     * Slows the peer down: until the given time, its datagrams with guaranteed messages wait unread and unacknowledged.
     * Two a second still pass, so that it keeps its session.
     */
    public void pauseUntil(long time) {
        receiver.pauseUntil(time);
    }

    /** The smoothed round-trip time, or 0 before the first measurement. */
    public long roundTripNanos() {
        return sender.flights.congestion.roundTrip().smoothedNanos();
    }

    /** When a frame of a message that spans datagrams last came; 0 if never. */
    public long longMessageAt() {
        return longMessageAt;
    }

    /** The bytes of the guaranteed messages that are not yet delivered. */
    public long queuedBytes() {
        return sender.queue.bytes();
    }

    /** The memory that it holds for both directions. */
    public long heldBytes() {
        return sender.queue.bytes() + sender.flights.bytes() + receiver.bytes();
    }

    /** Sends a message guaranteed, whatever its type, after the earlier ones of its lane. Returns its id. */
    public int send(Message message, long lane) {
        return send(Encoded.of(message), lane, Order.LANE, null);
    }

    /**
     * Sends a message guaranteed, and returns its id.
     *
     * @param onDelivery runs once the peer has acknowledged it, and all that it follows
     */
    public int send(Encoded message, long lane, Order order, @Nullable Runnable onDelivery) {
        int id = node.takeMessageId();
        if (open && sender.queue.bytes() <= limits.queuedBytes()) {
            sender.queue.add(new Lane.Item(message, id, lane, order, onDelivery));
            node.flushLater(this);
        }
        return id;
    }

    /** Sends a short message, once. */
    public void sendUnguaranteed(Encoded message) {
        byte[] frames = new byte[message.wireBytes(0)];
        int id = node.takeMessageId();
        for (int frame = 0, at = 0; frame < message.frameCount(); frame++) {
            at = Packets.putFrame(frames, at, message.type(), id, message.body(), frame);
        }
        sendLoose(frames);
    }

    /** Sends a MOVEMENT_EVENT, once. */
    public void sendMovement(int objectIndex, Pose pose) {
        byte[] frame = new byte[Packets.FRAME_HEADER_BYTES + Pose.MOVEMENT_BYTES];
        pose.putMovementFrame(frame, 0, node.takeMessageId(), objectIndex);
        sendLoose(frame);
    }

    /** Sends a MOVEMENT_EVENT at once, in a datagram of its own, unless the session's rate is limited. */
    public void sendMovement(int objectIndex, Pose pose, long now, Outbox out) {
        mindsQuiet = false;
        if (sender.unhindered) {
            sender.sendAlone(objectIndex, pose, now, out);
        } else {
            sendMovement(objectIndex, pose);
        }
    }

    void sendLoose(byte[] frames) {
        synchronized (node) {
            sender.loose.add(frames);
            node.flushSoon(this);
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

    /** Whether a THROTTLE or congestion limits the movements that may be sent. */
    public boolean isLimited(long now) {
        if (sender.isBlocked()) {
            // A flush sees to it that something is on its way whose acknowledgement will lift the block.
            synchronized (node) {
                node.flushSoon(this);
            }
            return true;
        }
        if (sender.unhindered) {
            return false;
        }
        sender.refill(now);
        return sender.budget.limited();
    }

    /** The bytes of movements that a limited session may send now. Guaranteed messages come first. */
    public int availableBytes() {
        return sender.isBlocked() || (sender.isCongested() && sender.queue.isBackedUp())
                ? 0
                : sender.budget.availableBytes() - sender.loose.bytes();
    }

    /** The most that {@link #availableBytes} can be. */
    public int burstBytes() {
        return sender.budget.burstBytes();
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
                && sharesConnection(from)
                && (from.getAddress() instanceof Inet4Address || from.equals(source));
    }

    /** A session on mxps takes nothing that comes in the clear or through another connection, nor a plain one the reverse. */
    boolean sharesConnection(InetSocketAddress from) {
        return connection == SecureAddress.connectionOf(from);
    }

    SessionListener listener() {
        return requireNonNull(listener);
    }

    void receive(PacketReader packet, long now) {
        heard(now);
        if (!proven) {
            sender.budget.received(packet.length());
            proven = sender.budget.validated();
        }
        receiver.receive(packet, now);
    }

    void heard(long now) {
        heardAt = open ? now : heardAt;
    }

    void heardMovement() {
        if (mindsQuiet && !streamedTo) {
            streamedTo = true;
            node.flushSoon(this);
        }
    }

    /** Takes a message about a change of address, as the opener. */
    void roaming(Message message, long now) {
        if (opener && message instanceof Extension.AddressKey key) {
            roaming = new Roaming(key.key(), true);
            mindsQuiet = true;
        } else if (opener && roaming != null && message instanceof Extension.AddressChallenge challenge) {
            sendUnguaranteed(Encoded.of(roaming.answer(challenge)));
            sender.resume(now);
        }
    }

    /** Takes a datagram with the peer's session id from another address, and returns whether the peer is now there. */
    boolean roamsTo(InetSocketAddress from, PacketReader packet, long now) {
        node.flushSoon(this);
        if (!sharesConnection(from) || !requireNonNull(roaming).proves(from, packet, now)) {
            return false;
        }
        if (!from.getAddress().equals(peer().getAddress())) {
            sender.flights.size.forget();
        }
        sender.peer = from;
        missedPoses(now);
        sender.resume(now);
        listener().onNewAddress();
        return true;
    }

    /** Sends what is due and sets the next deadline. Returns false once an ended session need not be remembered. */
    boolean flush(long now, Outbox out) {
        startedAt = startedAt == 0 ? now : startedAt;
        heardAt = Math.max(heardAt, startedAt);
        receiver.release(now);
        if (open) {
            flushOpen(now, out);
        }
        if (open) {
            long silenceAt = heardAt + (streamedTo ? QUIET_NANOS : TIMEOUT_NANOS);
            deadline = Math.min(Math.min(sender.deadline(now), receiver.deadline()), silenceAt);
            return true;
        }
        // It lingers to acknowledge repeats, and so that a late copy of its opening packet opens nothing.
        sender.flushUnguaranteed(now, out);
        deadline = heardAt + TIMEOUT_NANOS;
        return now < deadline;
    }

    private void flushOpen(long now, Outbox out) {
        streamedTo &= mindsQuiet;
        if (streamedTo && now - heardAt >= QUIET_NANOS) {
            streamedTo = false;
            sender.keepAlive(now);
        }
        if (roaming != null) {
            roaming.flush(sender, node, now, out);
        }
        if (now - heardAt >= TIMEOUT_NANOS || (!established && now - startedAt >= OPENING_NANOS)) {
            node.counters.add(Counter.TIMEOUTS);
            end(End.SILENCE);
        } else if (sender.queue.bytes() > limits.queuedBytes()) {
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
            sender.clear();
            receiver.clear();
            node.ended(this);
            SessionListener last = listener();
            listener = null;
            last.onEnd(end);
        }
    }
}
