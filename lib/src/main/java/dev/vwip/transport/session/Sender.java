package dev.vwip.transport.session;

import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.path.DatagramSize;
import dev.vwip.transport.path.SendBudget;
import dev.vwip.transport.path.SendWindow;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Pose;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.Packets;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The sending half of a session: turns acknowledgements, loose frames and the send queue into datagrams.
 *
 * <p>Nobody acknowledges movements, so they would show nothing of the path. Now and then a datagram of them is
 * therefore made a sample: it gets a KEEPALIVE frame and the guaranteed flag, but is never sent again.
 */
final class Sender {
    private static final long KEEPALIVE_NANOS = 3_000_000_000L;
    private static final long UNVALIDATED_RETRY_NANOS = 100_000_000;
    private static final long CONTROL_LANE = Long.MIN_VALUE + 1;

    /** A stream that is thinner than this between keepalives fits any path, and is not sampled. */
    private static final int UNSAMPLED_BYTES = 3000;

    /** On a congested path, loose frames wait at most this long for others to share their datagram. */
    private static final long GATHER_NANOS = 100_000_000;

    /** A datagram up to this size costs so little that it is sent again on the chance that it was lost. */
    private static final int CHEAP_BYTES = 400;

    final int sessionId;
    final SendQueue queue;
    final Flights flights;
    final SendBudget budget;
    final OwedAcks acks;
    final LooseFrames loose;
    InetSocketAddress peer;

    // What a tick of movements needs to know, kept here by settle() so that a crowd's ticks look no further.
    boolean unhindered;
    int datagramBytes = DatagramSize.SAFE_BYTES;
    private long sentBytes;
    private long windowEnd;
    private long sampleAtBytes;
    private long sampleAt;
    private long sizeProbeAt;

    private final Sessions node;
    private int nextPacket;
    private long askedAt;
    private long askedThrough;
    private long looseSince;

    Sender(Sessions node, InetSocketAddress peer, boolean opener, int opening) {
        this.node = node;
        this.peer = peer;
        this.queue = new SendQueue(node);
        this.flights = new Flights(node.counters);
        this.budget = new SendBudget(opener);
        this.acks = new OwedAcks(node, opening);
        this.loose = new LooseFrames(node.counters);
        this.sessionId = node.unguessable();
        this.nextPacket = node.unguessable();
    }

    /** Writes the header of an unguaranteed datagram, and returns where its first frame goes. */
    int putHeader(byte[] bytes, int at, long now) {
        return Packets.putHeader(bytes, at, sessionId, nextPacket++, Packets.time(now), false);
    }

    /** Whether so much is unconfirmed that movements must stop. */
    boolean isBlocked() {
        return sentBytes >= windowEnd;
    }

    boolean isCongested() {
        return !unhindered && flights.congestion.rate() > 0;
    }

    void refill(long now) {
        budget.refill(now, flights.congestion.rate());
    }

    /** Sends all that may go now, and returns false if the peer has been asked too often for an acknowledgement. */
    boolean flush(long now, Outbox out) {
        flights.detectLosses(sentBytes, now);
        refill(now);
        askedAt = askedAt == 0 ? now : askedAt;
        if (now >= askedAt + KEEPALIVE_NANOS || isBlocked()) {
            keepAlive(now);
        }
        // An older pose must not get a newer packet id than a guaranteed message.
        if (loose.bytes() > 0 && (now >= looseDue(now) || queue.hasReady())) {
            flushUnguaranteed(now, out);
        }
        if (!budget.validated() && !acks.isEmpty() && !(queue.hasReady() && queue.isOpened())) {
            // The opener stops asking once it has an acknowledgement, so the answer goes with it.
            flights.hurry();
        }
        recover(now, out);
        while (queue.hasReady() && flights.hasRoom() && isPaced()) {
            launch(now, out);
        }
        queue.backedUp(queue.hasReady());
        if (!acks.isEmpty()) {
            flushUnguaranteed(now, out);
        }
        settle();
        return !flights.isHopeless();
    }

    long deadline(long now) {
        long due = queue.hasReady() && flights.hasRoom() ? now : flights.nextDue();
        if (due <= now) {
            due = budget.validated()
                    ? Math.max(now + 1, isPaced() ? now : budget.pacedAt())
                    : now + UNVALIDATED_RETRY_NANOS;
        }
        return Math.min(Math.min(due, askedAt + KEEPALIVE_NANOS), loose.bytes() > 0 ? looseDue(now) : Node.NEVER);
    }

    /** Asks the peer for an acknowledgement until one comes. */
    void keepAlive(long now) {
        askedAt = now;
        if (queue.messages() == 0) {
            sendControl(Encoded.KEEPALIVE);
        }
    }

    /** Queues a message of the session's own. */
    void sendControl(Encoded message) {
        queue.add(new Lane.Item(message, node.takeMessageId(), CONTROL_LANE, Order.LANE, null));
    }

    /** The path has been broken, and works again. */
    void resume(long now) {
        flights.congestion.excuse(now);
        flights.hurry();
        keepAlive(now);
        settle();
    }

    /** Takes an ACKNOWLEDGE's ids. */
    void acknowledge(byte[] ids, int from, int to, long now) {
        for (int at = from; at + 4 <= to; at += 4) {
            Flight flight = flights.acknowledge(Bytes.i32(ids, at), sentBytes, node, now);
            if (flight != null) {
                budget.validate();
                node.queuedBytes -= flight.datagram.length;
            }
        }
        settle();
        List<Runnable> callbacks = new ArrayList<>(0);
        queue.acknowledged(callbacks);
        callbacks.forEach(Runnable::run);
    }

    void clear() {
        node.queuedBytes -= flights.bytes();
        queue.clear();
        flights.clear();
    }

    /** Sends what is owed and loose; this much works after the session's end too. */
    void flushUnguaranteed(long now, Outbox out) {
        byte[] bytes = node.workspace.datagram;
        looseSince = 0;
        while (!acks.isEmpty() || loose.bytes() > 0) {
            if (!budget.paced()) {
                loose.dropUnsent();
            }
            int start = acks.put(bytes, budget.validated());
            int end = loose.put(bytes, start, flights.size.safeBytes() - Packets.FRAME_HEADER_BYTES);
            if (end > Packets.HEADER_BYTES) {
                putHeader(bytes, 0, now);
                end = end > start && wantsSample(end, now) ? markSample(bytes, 0, end, now) : end;
                transmit(bytes, end, end, node.counters, out);
            }
        }
    }

    /** Sends datagrams of movements, all but the last of {@code segmentBytes}. */
    void sendBurst(byte[] bytes, int length, int segmentBytes, long now, Counters counters, Outbox out) {
        boolean probes = length > segmentBytes && now >= sizeProbeAt;
        if (probes) {
            probe(Flight.Kind.SIZE_PROBE, flights.size.probe(now), now, out);
        }
        boolean samples = probes || wantsSample(length, now);
        int last = samples ? (length - 1) / segmentBytes * segmentBytes : 0;
        if (samples && length - last + Packets.FRAME_HEADER_BYTES <= segmentBytes) {
            length = markSample(bytes, last, length, now);
            samples = false;
        }
        transmit(bytes, length, Math.min(length, segmentBytes), counters, out);
        if (samples) {
            probe(Flight.Kind.SAMPLE, 0, now, out);
        }
    }

    void sendAlone(int objectIndex, Pose pose, long now, Outbox out) {
        byte[] bytes = node.workspace.datagram;
        int end = pose.putMovementFrame(bytes, putHeader(bytes, 0, now), node.takeMessageId(), objectIndex);
        transmit(bytes, end, end, node.counters, out);
    }

    /** Brings up to date what a tick of movements looks at. */
    void settle() {
        SendWindow window = flights.congestion.window();
        unhindered = budget.validated() && !budget.limited() && flights.congestion.rate() == 0;
        datagramBytes = flights.size.bytes();
        sizeProbeAt = flights.size.probeAt();
        windowEnd = window.endForMovements(flights.bytes(), queue.bytes());
        sampleAt = askedAt + node.sampleGapNanos();
        sampleAtBytes = flights.congestion.wantsSamples()
                ? 0
                : Math.max(window.confirmed() + window.bytes() / 2, askedThrough + window.bytes() / 8);
    }

    private boolean wantsSample(int length, long now) {
        long through = sentBytes + length;
        return (through >= sampleAtBytes || (now >= sampleAt && through >= askedThrough + UNSAMPLED_BYTES))
                && queue.isOpened()
                && flights.maySample();
    }

    /** Makes a sample of the datagram from {@code start} to {@code end}, and returns its new end. */
    private int markSample(byte[] bytes, int start, int end, long now) {
        int marked = Packets.putKeepalive(bytes, end, node.takeMessageId());
        track(new Flight(Flight.Kind.SAMPLE), bytes, start, marked, now);
        return marked;
    }

    /** Sends a KEEPALIVE, once, in a datagram of at least about {@code size} bytes. */
    private void probe(Flight.Kind kind, int size, long now, Outbox out) {
        if (flights.maySample()) {
            synchronized (node) {
                byte[] bytes = node.workspace.datagram;
                int end = acks.pad(
                        bytes, Packets.putKeepalive(bytes, putHeader(bytes, 0, now), node.takeMessageId()), size);
                track(new Flight(kind), bytes, 0, end, now);
                transmit(bytes, end, end, node.counters, out);
            }
        }
    }

    /**
     * Whether a guaranteed datagram may go. A crawling rate holds back only those beyond the first two, which
     * wait for acknowledgements in any case. So a lossy path that is taken for a narrow one still carries messages.
     */
    private boolean isPaced() {
        return budget.paced() || (budget.isCrawling() && flights.bytesUnderWay() <= DatagramSize.SAFE_BYTES);
    }

    private void launch(long now, Outbox out) {
        byte[] bytes = node.workspace.datagram;
        Draft draft = new Draft(bytes, acks.put(bytes, budget.validated()), flights.size.safeBytes());
        queue.fill(draft);
        int end = draft.finish(node);
        putHeader(bytes, 0, now);
        if (!draft.flight.items.isEmpty()) {
            track(draft.flight, bytes, 0, end, now);
            draft.flight.datagram = Arrays.copyOf(bytes, end);
            draft.flight.patienceNanos = node.patienceNanos;
            node.queuedBytes += end;
        }
        transmit(bytes, end, end, node.counters, out);
    }

    /** Asks for the acknowledgement of a datagram that is about to go, as the last of those in the array. */
    private void track(Flight flight, byte[] bytes, int start, int end, long now) {
        bytes[start + Packets.GUARANTEED_AT] = 1;
        flight.sentWith = end;
        flight.stalledBefore = node.stalledNanos;
        askedAt = now;
        askedThrough = sentBytes + end;
        flights.launch(flight, Bytes.i32(bytes, start + Packets.PACKET_ID_AT), end - start, askedThrough, now);
        settle();
    }

    private void recover(long now, Outbox out) {
        for (Flight lost = flights.nextToResend(); lost != null && isPaced(); lost = flights.nextToResend()) {
            resend(lost, now, out);
        }
        if (now < flights.timeoutAt() || !isPaced() || !budget.affords(flights.oldest().length)) {
            return;
        }
        flights.timeOut(now);
        if (flights.isHopeless()) {
            return;
        }
        // A large datagram among others may only be queued on a narrow path, where another copy would do harm.
        if (flights.count() == 1 || flights.oldest().length <= CHEAP_BYTES || !queue.isOpened()) {
            resend(flights.oldest(), now, out);
        }
        if (queue.isOpened()) {
            probe(Flight.Kind.SAMPLE, 0, now, out);
        }
    }

    private void resend(Flight flight, long now, Outbox out) {
        node.counters.add(Counter.RESENDS);
        if (!budget.validated()) {
            acks.forgetOpening();
        }
        flight.datagram[Packets.RESEND_COUNT_AT] = (byte) Math.min(255, ++flight.resends);
        flight.lost = false;
        flight.sentAt = now;
        flight.lastThrough = sentBytes + flight.length;
        transmit(flight.datagram, flight.length, flight.length, node.counters, out);
    }

    private long looseDue(long now) {
        looseSince = looseSince == 0 ? now : looseSince;
        boolean gathers = isCongested() && loose.bytes() < flights.size.safeBytes() * 3 / 4;
        return gathers ? looseSince + GATHER_NANOS : now;
    }

    private static boolean isBareAcknowledgement(byte[] bytes, int length) {
        return bytes[Packets.HEADER_BYTES] == MessageType.ACKNOWLEDGE.code()
                && length == Packets.HEADER_BYTES + Packets.frameBytes(bytes, Packets.HEADER_BYTES);
    }

    private void transmit(byte[] bytes, int length, int segmentBytes, Counters counters, Outbox out) {
        if (!unhindered) {
            if (!budget.affords(length)) {
                counters.add(Counter.UNVALIDATED_HELD);
                return;
            }
            budget.spend(length, !isBareAcknowledgement(bytes, length));
        }
        sentBytes += length;
        counters.sent(length, segmentBytes);
        out.send(peer, bytes, length, segmentBytes);
    }
}
