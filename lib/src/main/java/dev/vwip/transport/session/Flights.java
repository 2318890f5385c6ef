package dev.vwip.transport.session;

import dev.vwip.transport.Node;
import dev.vwip.wire.codec.Packets;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Guaranteed datagrams that await their acknowledgement: the round-trip time, when to resend, and how many may fly. */
final class Flights {
    private static final long FIRST_WAIT_NANOS = 300_000_000;
    private static final long MIN_WAIT_NANOS = 100_000_000;
    private static final long MAX_WAIT_NANOS = 1_000_000_000;
    private static final int MIN_WINDOW = 8;
    private static final int MAX_WINDOW = 48;

    /** How far the newest guaranteed datagram may run ahead of the oldest, so that the peer can still tell a repeat. */
    static final int MAX_SPAN = 1024;

    /** 0.5's limit. It counts only while the peer acknowledges nothing at all, so that a lossy path survives. */
    private static final int MAX_UNANSWERED_RESENDS = 10;

    private static final int MAX_RESENDS = 30;
    private static final int CONGESTED_RESENDS = 4;

    /** One datagram on its way. */
    static final class Flight {
        final byte[] datagram;
        final List<Lane> lanes;
        private final long serial;
        private final long firstSent;
        private long due;
        private int resends;
        private int unanswered;
        private long acknowledgementsSeen;

        private Flight(byte[] datagram, List<Lane> lanes, long serial, long now) {
            this.datagram = datagram;
            this.lanes = lanes;
            this.serial = serial;
            this.firstSent = now;
        }
    }

    private final Map<Integer, Flight> flights = new LinkedHashMap<>(4);
    private long serials;
    private long acknowledgements;
    private int window = 2 * MIN_WINDOW;
    private long shrunkAtSerial;
    private long smoothedNanos;
    private long variationNanos;

    boolean hasRoom() {
        return flights.isEmpty() || (flights.size() < window && serials - oldest().serial < MAX_SPAN);
    }

    boolean congested() {
        return !flights.isEmpty() && oldest().resends >= CONGESTED_RESENDS;
    }

    boolean contains(int packet) {
        return flights.containsKey(packet);
    }

    Collection<Flight> all() {
        return flights.values();
    }

    long roundTripNanos() {
        return smoothedNanos;
    }

    /** The wait for its acknowledgement is longer by {@code patienceNanos}. */
    void launch(int packet, byte[] datagram, List<Lane> lanes, long now, long patienceNanos) {
        Flight flight = new Flight(datagram, lanes, serials++, now);
        flight.due = now + waitNanos(0) + patienceNanos;
        flights.put(packet, flight);
    }

    /** Returns the flight, unless it was acknowledged before or never sent. */
    @Nullable
    Flight acknowledge(int packet, long now) {
        Flight flight = flights.remove(packet);
        if (flight != null) {
            acknowledgements++;
            window = Math.min(MAX_WINDOW, window + 1);
            if (flight.resends == 0) {
                measure(now - flight.firstSent);
            } else if (smoothedNanos == 0) {
                measure(Math.min(now - flight.firstSent, FIRST_WAIT_NANOS) / 2);
            }
        }
        return flight;
    }

    /** Makes every flight due. */
    void hurry(long now) {
        flights.values().forEach(flight -> flight.due = now);
    }

    boolean isDue(Flight flight, long now) {
        return flight.due <= now;
    }

    /** Notes that a datagram goes again, and returns false if it has gone too often. */
    boolean resend(Flight flight, long now) {
        flight.unanswered = flight.acknowledgementsSeen == acknowledgements ? flight.unanswered + 1 : 1;
        flight.acknowledgementsSeen = acknowledgements;
        flight.datagram[Packets.RESEND_COUNT_AT] = (byte) ++flight.resends;
        flight.due = now + waitNanos(flight.resends);
        if (flight.serial >= shrunkAtSerial) {
            shrunkAtSerial = serials;
            window = Math.max(MIN_WINDOW, window / 2);
            // A resent datagram gives no measurement, so a path that has slowed is found by waiting longer.
            variationNanos = Math.min(MAX_WAIT_NANOS / 16, variationNanos + smoothedNanos / 4 + MIN_WAIT_NANOS / 16);
        }
        return flight.unanswered <= MAX_UNANSWERED_RESENDS && flight.resends <= MAX_RESENDS;
    }

    long nextDue() {
        long next = Node.NEVER;
        for (Flight flight : flights.values()) {
            next = Math.min(next, flight.due);
        }
        return next;
    }

    void clear() {
        flights.clear();
    }

    private Flight oldest() {
        return flights.values().iterator().next();
    }

    /** RFC 6298's estimate. */
    private void measure(long sampleNanos) {
        long sample = Math.max(1, sampleNanos);
        variationNanos = smoothedNanos == 0 ? sample / 2 : (3 * variationNanos + Math.abs(smoothedNanos - sample)) / 4;
        smoothedNanos = smoothedNanos == 0 ? sample : (7 * smoothedNanos + sample) / 8;
    }

    private long waitNanos(int resends) {
        long base = smoothedNanos == 0
                ? FIRST_WAIT_NANOS
                : Math.max(MIN_WAIT_NANOS, smoothedNanos + Math.max(4 * variationNanos, smoothedNanos / 4));
        return Math.min(MAX_WAIT_NANOS, base << Math.min(resends, 4));
    }
}
