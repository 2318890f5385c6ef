package dev.vwip.capture;

import dev.vwip.capture.file.RecordWriter;
import dev.vwip.capture.ip.LinkLayer;
import dev.vwip.capture.ip.UdpFraming;
import dev.vwip.io.BadInputException;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/**
 * Writes UDP payloads as a capture file, each inside Ethernet, IP and UDP headers with correct checksums. Give it a
 * buffered stream. It is not thread-safe.
 */
public final class CaptureWriter implements Closeable, Flushable {
    /** The largest payload that fits one UDP datagram over IPv4. */
    public static final int MAX_PAYLOAD_BYTES = 65_507;

    private final OutputStream out;
    private final RecordWriter records;
    private final UdpFraming framing = new UdpFraming();

    private CaptureWriter(OutputStream out, CaptureFormat format) throws IOException {
        this.out = out;
        this.records = new RecordWriter(out, format, LinkLayer.ETHERNET);
    }

    /** Starts a pcap file. It keeps times to the microsecond, from 1970 to 2106. */
    public static CaptureWriter pcap(OutputStream out) throws IOException {
        return new CaptureWriter(out, CaptureFormat.PCAP);
    }

    /** Starts a pcapng file. It keeps times to the nanosecond. */
    public static CaptureWriter pcapng(OutputStream out) throws IOException {
        return new CaptureWriter(out, CaptureFormat.PCAPNG);
    }

    /**
     * Appends one datagram. If only one of the addresses is IPv6, the other is written as an IPv4-mapped address.
     *
     * @throws BadInputException if the format cannot hold the time, or UDP the payload
     */
    public void write(
            long epochNanos, InetSocketAddress from, InetSocketAddress to, byte[] payload, int offset, int length)
            throws IOException {

        if (length > MAX_PAYLOAD_BYTES) {
            throw new BadInputException("a UDP datagram holds " + MAX_PAYLOAD_BYTES + " bytes at most, not " + length);
        }
        framing.put(records.startRecord(), from, to, ByteBuffer.wrap(payload, offset, length));
        records.finishRecord(epochNanos);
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
}
