package dev.vwip.capture;

/**
 * A UDP payload in a capture. Its bytes are valid until the next is read.
 *
 * @param number the record that completed it, counted from 1 as Wireshark does
 * @param epochNanos the time, or {@link LinkPacket#NO_TIME}
 */
record Datagram(long number, long epochNanos, Endpoint from, Endpoint to, byte[] bytes, int start, int end) {
    int length() {
        return end - start;
    }

    Datagram at(long time) {
        return new Datagram(number, time, from, to, bytes, start, end);
    }

    Datagram slice(int newStart, int newEnd) {
        return new Datagram(number, epochNanos, from, to, bytes, newStart, newEnd);
    }
}
