package dev.vwip.capture;

import dev.vwip.io.BadInputException;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Writes UDP payloads as a capture file, each inside Ethernet, IP and UDP headers with correct checksums. Give it a
 * buffered stream. It is not thread-safe.
 */
public final class CaptureWriter implements Closeable, Flushable {
    /** The largest payload that fits one UDP datagram over IPv4. */
    public static final int MAX_PAYLOAD_BYTES = 65_507;

    private static final int SNAP_LENGTH = 262_144;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final OutputStream out;
    private final boolean nextGeneration;
    private final ByteBuffer block = ByteBuffer.allocate(MAX_PAYLOAD_BYTES + 256);
    private final UdpFraming framing = new UdpFraming();

    private CaptureWriter(OutputStream out, boolean nextGeneration) throws IOException {
        this.out = out;
        this.nextGeneration = nextGeneration;
        block.order(ByteOrder.LITTLE_ENDIAN);
        if (nextGeneration) {
            putSectionAndInterface();
        } else {
            block.putInt(PcapReader.MICROSECONDS).putShort((short) 2).putShort((short) 4);
            block.putLong(0).putInt(SNAP_LENGTH).putInt(LinkLayer.ETHERNET);
        }
        emit();
    }

    /** Starts a pcap file. It keeps times to the microsecond, from 1970 to 2106. */
    public static CaptureWriter pcap(OutputStream out) throws IOException {
        return new CaptureWriter(out, false);
    }

    /** Starts a pcapng file. It keeps times to the nanosecond. */
    public static CaptureWriter pcapng(OutputStream out) throws IOException {
        return new CaptureWriter(out, true);
    }

    /**
     * Appends one datagram. If only one of the addresses is IPv6, the other is written as an IPv4-mapped address.
     *
     * @throws BadInputException if the format cannot hold the time, or UDP the payload
     */
    public void write(
            long epochNanos, InetSocketAddress from, InetSocketAddress to, byte[] payload, int offset, int length)
            throws IOException {
        checked(epochNanos);
        if (length > MAX_PAYLOAD_BYTES) {
            throw new BadInputException("a UDP datagram holds " + MAX_PAYLOAD_BYTES + " bytes at most, not " + length);
        }
        int start = nextGeneration ? 28 : 16;
        block.position(start).order(ByteOrder.BIG_ENDIAN);
        framing.put(block, from, to, ByteBuffer.wrap(payload, offset, length));
        int size = block.order(ByteOrder.LITTLE_ENDIAN).position() - start;
        if (nextGeneration) {
            encloseInBlock(epochNanos, size);
        } else {
            block.putInt(0, (int) (epochNanos / NANOS_PER_SECOND));
            block.putInt(4, (int) (epochNanos % NANOS_PER_SECOND / 1000));
            block.putInt(8, size).putInt(12, size);
        }
        emit();
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    /** Closes the stream. The file is complete after every datagram, so nothing more is written. */
    @Override
    public void close() throws IOException {
        out.close();
    }

    /** Returns the time, if the format can hold it. */
    long checked(long epochNanos) {
        if (epochNanos < 0) {
            throw new BadInputException("a capture cannot hold a time before 1970");
        }
        if (!nextGeneration && epochNanos / NANOS_PER_SECOND > 0xffffffffL) {
            throw new BadInputException("pcap cannot hold a time after February 2106; write pcapng instead");
        }
        return epochNanos;
    }

    private void putSectionAndInterface() {
        block.putInt(PcapngReader.SECTION).putInt(28).putInt(PcapngReader.BYTE_ORDER);
        block.putShort((short) 1).putShort((short) 0).putLong(-1).putInt(28);
        block.putInt(PcapngReader.INTERFACE).putInt(32).putInt(LinkLayer.ETHERNET);
        block.putInt(SNAP_LENGTH).putShort((short) PcapngReader.TIME_RESOLUTION);
        block.putShort((short) 1).putInt(9).putInt(0).putInt(32);
    }

    private void encloseInBlock(long epochNanos, int size) {
        while (block.position() % 4 != 0) {
            block.put((byte) 0);
        }
        int total = block.position() + 4;
        block.putInt(total);
        block.putInt(0, PcapngReader.ENHANCED_PACKET).putInt(4, total).putInt(8, 0);
        block.putInt(12, (int) (epochNanos >>> 32)).putInt(16, (int) epochNanos);
        block.putInt(20, size).putInt(24, size);
    }

    private void emit() throws IOException {
        out.write(block.array(), 0, block.position());
    }
}
