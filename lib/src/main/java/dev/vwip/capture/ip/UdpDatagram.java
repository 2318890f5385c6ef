package dev.vwip.capture.ip;

import dev.vwip.capture.Endpoint;

/**
 * A UDP payload in a capture. Its bytes are valid until the next is read.
 *
 * @param number the record that completed it, counted from 1 as Wireshark does
 * @param epochNanos the time, or {@link LinkPacket#NO_TIME}
 */
public record UdpDatagram(long number, long epochNanos, Endpoint from, Endpoint to, byte[] bytes, int start, int end) {
    public int length() {
        return end - start;
    }

    public UdpDatagram at(long time) {
        return new UdpDatagram(number, time, from, to, bytes, start, end);
    }

    public UdpDatagram slice(int newStart, int newEnd) {
        return new UdpDatagram(number, epochNanos, from, to, bytes, newStart, newEnd);
    }
}
