package dev.vwip.transport.session;

import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.path.CongestionControl;
import dev.vwip.transport.path.DatagramSize;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The datagrams that await an acknowledgement, and which of them are lost. One is lost when a later one has arrived
 * and it is overdue. When nothing is heard at all, the oldest times out, and a probe finds out about the rest.
 */
final class Flights {
    /** How far the newest flight may run ahead of the oldest, so that the peer can still tell a repeat. */
    static final int MAX_SPAN = 1024;

    /** What a receiver's default socket buffer holds. A longer path holds more. */
    private static final int NEAR_WINDOW = 48;

    private static final long NANOS_PER_DATAGRAM = 600_000;

    /** 0.5's limit. It counts only while the peer acknowledges nothing at all, so that a lossy path survives. */
    private static final int MAX_UNANSWERED = 10;

    /** How often the oldest datagram is tried while others arrive. */
    private static final int MAX_TRIES = 30;

    private static final long SAMPLE_LIFE_NANOS = 5_000_000_000L;

    final CongestionControl congestion = new CongestionControl();
    final DatagramSize size = new DatagramSize();

    private final Counters counters;
    private final Map<Integer, Flight> guaranteed = new LinkedHashMap<>(4);
    private final ArrayDeque<Flight> samples = new ArrayDeque<>(0);
    private long guaranteedBytes;
    private long serials;

    /** The oldest flight's timer runs from the latest acknowledgement or timeout, since a slow queue may be draining. */
    private long timerFrom;

    private int unanswered;
    private int tries;
    private boolean hurried;

    Flights(Counters counters) {
        this.counters = counters;
    }

    boolean hasRoom() {
        long most = Math.max(NEAR_WINDOW, congestion.roundTrip().leastNanos() / NANOS_PER_DATAGRAM);
        return guaranteed.isEmpty()
                || (guaranteed.size() < most
                        && guaranteedBytes < congestion.window().bytes()
                        && maySample());
    }

    boolean maySample() {
        return samples.size() < MAX_SPAN && (guaranteed.isEmpty() || serials - oldest().serial < MAX_SPAN);
    }

    boolean contains(int packet) {
        return guaranteed.containsKey(packet);
    }

    int count() {
        return guaranteed.size();
    }

    /** The bytes of the datagrams that are kept for resending. */
    long bytes() {
        return guaranteedBytes;
    }

    /** {@code through} is the count of the session's bytes up to the flight's end. */
    void launch(Flight flight, int packet, int length, long through, long now) {
        flight.packet = packet;
        flight.length = length;
        flight.serial = serials++;
        flight.firstThrough = through;
        flight.lastThrough = through;
        flight.sentAt = now;
        if (flight.kind == Flight.Kind.GUARANTEED) {
            guaranteed.put(packet, flight);
            guaranteedBytes += length;
        } else {
            samples.add(flight);
        }
    }

    /** Returns the flight, unless it was acknowledged before or never sent. */
    @Nullable
    Flight acknowledge(int packet, long sent, Sessions node, long now) {
        tries = !guaranteed.isEmpty() && oldest().packet == packet ? 0 : tries;
        Flight flight = guaranteed.remove(packet);
        if (flight != null) {
            guaranteedBytes -= flight.length;
        } else if ((flight = takeSample(packet)) == null) {
            return null;
        }
        flight.acknowledged = true;
        if (unanswered > 1) {
            congestion.excuse(flight.sentAt);
        }
        timerFrom = now;
        unanswered = 0;
        if (flight.kind == Flight.Kind.SIZE_PROBE) {
            size.probeArrived();
        }
        long nanos = flight.resends == 0 ? now - flight.sentAt : -1;
        boolean overtakes = (!guaranteed.isEmpty() && oldest().lastThrough < flight.firstThrough)
                || (!samples.isEmpty()
                        && samples.peek().kind == Flight.Kind.SAMPLE
                        && samples.peek().serial < flight.serial);
        long excusedNanos = node.patienceNanos + node.stalledNanos - flight.stalledBefore;
        congestion.arrived(flight.sentWith, flight.firstThrough, sent, nanos, excusedNanos, overtakes, now);
        return flight;
    }

    private @Nullable Flight takeSample(int packet) {
        for (Iterator<Flight> each = samples.iterator(); each.hasNext(); ) {
            Flight sample = each.next();
            if (sample.packet == packet) {
                each.remove();
                return sample;
            }
        }
        return null;
    }

    /** Finds the flights that are lost. Samples are given up, and the others wait for {@link #nextToResend}. */
    void detectLosses(long sent, long now) {
        for (Flight flight : guaranteed.values()) {
            if (now >= lostAt(flight)) {
                flight.lost = true;
                congestion.lost(flight.sentAt, sent, now);
                tries += flight.equals(oldest()) ? 1 : 0;
            }
        }
        while (!samples.isEmpty()
                && now >= Math.min(lostAt(samples.peek()), samples.peek().sentAt + SAMPLE_LIFE_NANOS)) {
            Flight sample = samples.remove();
            if (sample.kind == Flight.Kind.SAMPLE) {
                congestion.lost(sample.sentAt, sent, now);
            } else if (size.probeLost(now)) {
                counters.add(Counter.NARROW_PATHS);
            }
        }
    }

    /** The oldest lost flight, if the window has room for it beside those that are still on their way. */
    @Nullable
    Flight nextToResend() {
        for (Flight flight : guaranteed.values()) {
            if (flight.lost) {
                return bytesUnderWay() < congestion.window().bytes() ? flight : null;
            }
        }
        return null;
    }

    /** The bytes of the guaranteed flights that may still arrive. */
    long bytesUnderWay() {
        long bytes = 0;
        for (Flight flight : guaranteed.values()) {
            bytes += flight.lost ? 0 : flight.length;
        }
        return bytes;
    }

    /** When a flight that has been overtaken counts as lost. */
    private long lostAt(Flight flight) {
        return !flight.lost && flight.lastThrough < congestion.window().confirmed()
                ? flight.sentAt + congestion.roundTrip().waitNanos(flight.resends / 4)
                : Node.NEVER;
    }

    /** Makes the oldest flight time out at once. */
    void hurry() {
        hurried = !guaranteed.isEmpty();
    }

    long timeoutAt() {
        if (guaranteed.isEmpty()) {
            return Node.NEVER;
        }
        Flight oldest = oldest();
        long wait = congestion.roundTrip().waitNanos(Math.max(unanswered, tries / 4))
                + congestion.transitNanos(oldest.length)
                + (tries == 0 ? oldest.patienceNanos : 0);
        return hurried ? 0 : Math.max(oldest.sentAt, timerFrom) + wait;
    }

    /** Notes that the oldest flight has timed out. */
    void timeOut(long now) {
        hurried = false;
        timerFrom = now;
        unanswered++;
        tries++;
    }

    /** Whether the peer has been asked too often. */
    boolean isHopeless() {
        return unanswered > MAX_UNANSWERED || tries > MAX_TRIES;
    }

    long nextDue() {
        long next = nextToResend() == null ? timeoutAt() : 0;
        for (Flight flight : guaranteed.values()) {
            next = Math.min(next, lostAt(flight));
        }
        return next;
    }

    Flight oldest() {
        return guaranteed.values().iterator().next();
    }

    void clear() {
        guaranteed.clear();
        samples.clear();
        guaranteedBytes = 0;
    }
}
