package dev.vwip.capture;

/**
 * One record of a capture file. Its bytes are valid until the next is read.
 *
 * @param epochNanos the time, or {@link #NO_TIME}
 * @param snapped whether the recorder kept less than was on the wire
 */
record LinkPacket(long epochNanos, int linkType, byte[] bytes, int start, int end, boolean snapped) {
    static final long NO_TIME = Long.MIN_VALUE;
}
