package dev.vwip.capture.file;

import dev.vwip.wire.codec.Bytes;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.IntPredicate;

/** A sliding view of a stream, so that records are parsed where they were read. It waits for no byte too many. */
public final class StreamWindow {
    /** The most that one packet record may hold. */
    static final int MAX_RECORD_BYTES = 16 << 20;

    private final InputStream in;
    private final Flushable beforeWaiting;
    private byte[] bytes = new byte[1 << 17];
    private int position;
    private int limit;
    private long discarded;
    private boolean bigEndian;

    public StreamWindow(InputStream in, Flushable beforeWaiting) {
        this.in = in;
        this.beforeWaiting = beforeWaiting;
    }

    /** Valid until the next call of {@link #has}, {@link #require} or {@link #skip}. */
    public byte[] bytes() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public int available() {
        return limit - position;
    }

    /** The offset of {@link #position} in the stream. */
    long offset() {
        return discarded + position;
    }

    /** Switches to the byte order in which the 32-bit number at this place is a known one, if there is such an order. */
    boolean findByteOrder(int at, IntPredicate known) {
        bigEndian = !known.test(Bytes.i32(bytes, position + at));
        return known.test(i32(at));
    }

    public int u8(int at) {
        return bytes[position + at] & 0xff;
    }

    int u16(int at) {
        return bigEndian ? BigEndian.be16(bytes, position + at) : Bytes.u16(bytes, position + at);
    }

    int i32(int at) {
        return bigEndian ? BigEndian.be32(bytes, position + at) : Bytes.i32(bytes, position + at);
    }

    long u32(int at) {
        return Integer.toUnsignedLong(i32(at));
    }

    long i64(int at) {
        return bigEndian ? BigEndian.be64(bytes, position + at) : Bytes.i64(bytes, position + at);
    }

    /** Reads until that many bytes are in view; false if the stream ends first. */
    public boolean has(int count) throws IOException {
        while (available() < count) {
            if (!fill()) {
                return false;
            }
        }
        return true;
    }

    /** Brings a whole record into view. */
    void require(long count, String what) throws IOException {
        if (count > MAX_RECORD_BYTES) {
            throw damaged(what + " claims " + count + " bytes; the limit is " + MAX_RECORD_BYTES);
        }
        if (!has((int) count)) {
            throw cut(offset(), what, count, available());
        }
    }

    /** Passes over bytes that are in view. */
    void advance(int count) {
        position += count;
    }

    /** Passes over a record of any size without keeping it. */
    void skip(long count, String what) throws IOException {
        long start = offset();
        while (offset() < start + count) {
            if (!has(1)) {
                throw cut(start, what, count, offset() - start);
            }
            position += (int) Math.min(available(), start + count - offset());
        }
    }

    DamagedCaptureException damaged(String problem) {
        return new DamagedCaptureException("damaged at offset " + offset() + ": " + problem);
    }

    private static DamagedCaptureException cut(long offset, String what, long needed, long left) {
        return new DamagedCaptureException("cut short at offset " + offset + ": " + what + " needs " + needed
                + " bytes, and " + left + " are left");
    }

    private boolean fill() throws IOException {
        if (position > 0 || limit == bytes.length) {
            slide();
        }
        beforeWaiting.flush();
        int count = read();
        limit += Math.max(count, 0);
        return count >= 0;
    }

    private int read() throws IOException {
        try {
            return in.read(bytes, limit, bytes.length - limit);
        } catch (DamagedCaptureException e) {
            throw new DamagedCaptureException(e.getMessage() + ", at offset " + offset() + " of its content");
        }
    }

    /** Grows only when bytes that really arrived fill the array, whatever a record claims. */
    private void slide() {
        byte[] target = available() == bytes.length ? new byte[bytes.length * 2] : bytes;
        System.arraycopy(bytes, position, target, 0, available());
        bytes = target;

        discarded += position;
        limit -= position;
        position = 0;
    }
}
