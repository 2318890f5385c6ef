package dev.vwip.capture;

/** A running amount of traffic. */
final class Volume {
    private long datagrams;
    private long messages;
    private long bytes;

    void add(long moreDatagrams, long moreMessages, long moreBytes) {
        datagrams += moreDatagrams;
        messages += moreMessages;
        bytes += moreBytes;
    }

    void add(Volume other) {
        add(other.datagrams, other.messages, other.bytes);
    }

    CaptureStats.Traffic traffic() {
        return new CaptureStats.Traffic(datagrams, messages, bytes);
    }
}
