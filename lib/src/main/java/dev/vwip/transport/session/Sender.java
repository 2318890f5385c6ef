package dev.vwip.transport.session;

import dev.vwip.transport.Counter;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Flights.Flight;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Pose;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.Packets;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The sending half of a session: turns acknowledgements, loose messages and the send queue into datagrams. */
final class Sender {
    private static final long KEEPALIVE_NANOS = 3_000_000_000L;
    private static final long UNVALIDATED_RETRY_NANOS = 100_000_000;
    private static final int IDS_PER_ACKNOWLEDGE = 63;
    private static final int MAX_LOOSE_MESSAGES = 16_384;
    private static final Encoded KEEPALIVE = new Encoded(MessageType.KEEPALIVE, new byte[0]);
    private static final long KEEPALIVE_LANE = Long.MIN_VALUE + 1;

    final SendQueue queue = new SendQueue();
    final Flights flights = new Flights();
    final SendBudget allowance;
    final InetSocketAddress peer;
    final int sessionId;
    boolean pipelined;

    /** Whether the allowance is known to hold nothing back, which spares a crowd's movements a look at it. */
    boolean unhindered;

    private final Sessions node;
    private final ArrayDeque<byte[]> loose = new ArrayDeque<>(2);
    private int[] owed = new int[4];
    private int owedCount;
    private int nextPacket;
    private long keepaliveAt;

    /** The peer's opening packet: until it is validated, every datagram starts by acknowledging that. */
    private final int opening;

    Sender(Sessions node, InetSocketAddress peer, boolean opener, int opening) {
        this.node = node;
        this.peer = peer;
        this.opening = opening;
        this.allowance = new SendBudget(opener);
        this.sessionId = node.unguessable();
        this.nextPacket = node.unguessable();
    }

    int takePacketId() {
        return nextPacket++;
    }

    void owe(int packet) {
        if (owedCount == owed.length) {
            owed = Arrays.copyOf(owed, owedCount * 2);
        }
        owed[owedCount++] = packet;
    }

    /** Queues the frames of one unguaranteed message. */
    void addLoose(byte[] frames) {
        if (loose.size() == MAX_LOOSE_MESSAGES) {
            loose.remove();
            node.counters.add(Counter.UNGUARANTEED_DROPPED);
        }
        loose.add(frames);
    }

    /** Sends all that may go now, and returns false if a datagram has been resent too often. */
    boolean flush(long now, Outbox out) {
        allowance.refill(now, flights.congested());
        if (keepaliveAt == 0) {
            keepaliveAt = now + KEEPALIVE_NANOS;
        } else if (now >= keepaliveAt) {
            keepAlive(now);
        }
        if (!loose.isEmpty()) {
            flushUnguaranteed(now, out);
        }
        if (!allowance.validated() && owedCount > 0) {
            // The opener stops asking once it has an acknowledgement, so the answer goes with it.
            flights.hurry(now);
        }
        boolean alive = resend(now, out);
        while (queue.hasReady() && flights.hasRoom() && allowance.paced()) {
            launch(now, out);
        }
        flushUnguaranteed(now, out);
        unhindered = allowance.validated() && !allowance.limited() && !flights.congested();
        return alive;
    }

    void throttle(long bytesPerSecond) {
        allowance.throttle(bytesPerSecond);
        unhindered = false;
    }

    void sendAlone(int objectIndex, Pose pose, long now, Outbox out) {
        byte[] bytes = node.workspace.datagram;
        int at = Packets.putHeader(bytes, 0, sessionId, takePacketId(), Packets.time(now), false);
        int end = pose.putMovementFrame(bytes, at, node.takeMessageId(), objectIndex);
        transmit(bytes, end, end, out);
    }

    /** Sends what is owed and loose; this much works after the session's end too. */
    void flushUnguaranteed(long now, Outbox out) {
        byte[] bytes = node.workspace.datagram;
        while (owedCount > 0 || !loose.isEmpty()) {
            int at = putAcknowledge(bytes);
            while (!loose.isEmpty() && at + loose.peek().length <= Packets.MAX_SENT_BYTES) {
                at = putLoose(bytes, at, loose.remove());
            }
            if (at > Packets.HEADER_BYTES) {
                Packets.putHeader(bytes, 0, sessionId, takePacketId(), Packets.time(now), false);
                transmit(bytes, at, at, out);
            }
        }
    }

    long deadline(long now) {
        long due = queue.hasReady() && flights.hasRoom() ? now : flights.nextDue();
        if (due <= now) {
            due = allowance.validated() ? Math.max(now + 1, allowance.pacedAt()) : now + UNVALIDATED_RETRY_NANOS;
        }
        return Math.min(due, keepaliveAt);
    }

    void transmit(byte[] bytes, int length, int segmentBytes, Outbox out) {
        if (!unhindered) {
            if (!allowance.affords(length)) {
                node.counters.add(Counter.UNVALIDATED_HELD);
                return;
            }
            allowance.spend(length);
        }
        node.counters.add(Counter.DATAGRAMS_SENT, (length + segmentBytes - 1) / segmentBytes);
        node.counters.add(Counter.BYTES_SENT, length);
        out.send(peer, bytes, length, segmentBytes);
    }

    /** Movements alone prove nothing about the path, so this counts from the last guaranteed datagram. */
    private void keepAlive(long now) {
        keepaliveAt = now + KEEPALIVE_NANOS;
        if (queue.backlog(KEEPALIVE_LANE) == 0) {
            queue.add(new Lane.Item(KEEPALIVE, node.takeMessageId(), KEEPALIVE_LANE, Order.LANE, null));
        }
    }

    private boolean resend(long now, Outbox out) {
        for (Flight flight : flights.all()) {
            if (flights.isDue(flight, now) && allowance.paced() && allowance.affords(flight.datagram.length)) {
                if (!flights.resend(flight, now)) {
                    return false;
                }
                node.counters.add(Counter.RESENDS);
                owedCount = !allowance.validated() && owedCount == 1 && owed[0] == opening ? 0 : owedCount;
                transmit(flight.datagram, flight.datagram.length, flight.datagram.length, out);
            }
        }
        return true;
    }

    private void launch(long now, Outbox out) {
        byte[] bytes = node.workspace.datagram;
        List<Lane> lanes = new ArrayList<>(4);
        int start = putAcknowledge(bytes);
        int end = queue.fill(bytes, start, pipelined, lanes);
        int packet = takePacketId();
        Packets.putHeader(bytes, 0, sessionId, packet, Packets.time(now), !lanes.isEmpty());
        if (!lanes.isEmpty()) {
            end = ensureGuaranteedFrame(bytes, end, lanes);
            flights.launch(packet, Arrays.copyOf(bytes, end), lanes, now, node.patienceNanos);
            keepaliveAt = now + KEEPALIVE_NANOS;
        }
        if (end > Packets.HEADER_BYTES) {
            transmit(bytes, end, end, out);
        }
    }

    /** A last movement travels guaranteed, and 0.5 allows the flag only beside a frame of a guaranteed type. */
    private int ensureGuaranteedFrame(byte[] bytes, int end, List<Lane> lanes) {
        for (Lane lane : lanes) {
            if (!lane.sentOnlyUnguaranteedTypes()) {
                return end;
            }
        }
        return Packets.putFrame(bytes, end, KEEPALIVE.type(), node.takeMessageId(), KEEPALIVE.body(), 0);
    }

    private int putLoose(byte[] bytes, int at, byte[] frames) {
        if (!allowance.paced() && frames[0] != MessageType.LEAVE_RESPONSE.code()) {
            node.counters.add(Counter.UNGUARANTEED_DROPPED);
            return at;
        }
        System.arraycopy(frames, 0, bytes, at, frames.length);
        return at + frames.length;
    }

    /** Writes an ACKNOWLEDGE after the packet header if one is owed, and returns where the next frame goes. */
    private int putAcknowledge(byte[] bytes) {
        int data = Packets.HEADER_BYTES + Packets.FRAME_HEADER_BYTES;
        int at = data;
        if (!allowance.validated()) {
            Bytes.putI32(bytes, at, opening);
            at += 4;
        }
        int taken = 0;
        for (; taken < owedCount && at < data + 4 * IDS_PER_ACKNOWLEDGE; taken++) {
            if (allowance.validated() || owed[taken] != opening) {
                Bytes.putI32(bytes, at, owed[taken]);
                at += 4;
            }
        }
        owedCount -= taken;
        System.arraycopy(owed, taken, owed, 0, owedCount);
        if (at == data) {
            return Packets.HEADER_BYTES;
        }
        Packets.putFrameHeader(
                bytes, Packets.HEADER_BYTES, MessageType.ACKNOWLEDGE.code(), node.takeMessageId(), 1, 0, at - data);
        return at;
    }
}
