package dev.vwip.capture.file;

/**
 * One record of a capture file. Its bytes are valid until the next is read.
 *
 * @param epochNanos the time, or {@link #NO_TIME}
 * @param snapped whether the recorder kept less than was on the wire
 */
public record LinkPacket(long epochNanos, int linkType, byte[] bytes, int start, int end, boolean snapped) {
    public static final long NO_TIME = Long.MIN_VALUE;
}
