package dev.vwip.capture.stats;

import dev.vwip.capture.CaptureStats;

/** A running amount of traffic. */
final class TrafficCounter {
    private long datagrams;
    private long messages;
    private long bytes;

    void add(long moreDatagrams, long moreMessages, long moreBytes) {
        datagrams += moreDatagrams;
        messages += moreMessages;
        bytes += moreBytes;
    }

    void add(TrafficCounter other) {
        add(other.datagrams, other.messages, other.bytes);
    }

    CaptureStats.Traffic traffic() {
        return new CaptureStats.Traffic(datagrams, messages, bytes);
    }
}
