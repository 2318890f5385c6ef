package dev.vwip.capture.file;

import dev.vwip.capture.CaptureFormat;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes link-layer packets as the records of a pcap or pcapng file, each with one write. */
public final class RecordWriter {
    private static final int SNAP_LENGTH = 262_144;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final OutputStream out;
    private final CaptureFormat format;
    private final int headerBytes;

    /** Has room for the largest IP packet, and the headers round it. */
    private final ByteBuffer block = ByteBuffer.allocate(0xffff + 256).order(ByteOrder.LITTLE_ENDIAN);

    /** Writes the file's header. */
    public RecordWriter(OutputStream out, CaptureFormat format, int linkType) throws IOException {
        this.out = out;
        this.format = format;
        this.headerBytes = format == CaptureFormat.PCAPNG ? 28 : 16;
        if (format == CaptureFormat.PCAPNG) {
            putSectionAndInterface(linkType);
        } else {
            block.putInt(PcapReader.MICROSECONDS).putShort((short) 2).putShort((short) 4);
            block.putLong(0).putInt(SNAP_LENGTH).putInt(linkType);
        }
        emit();
    }

    /** Returns the time, if the format can hold it. */
    public static long checkedTime(CaptureFormat format, long epochNanos) {
        if (epochNanos < 0) {
            throw new BadInputException("a capture cannot hold a time before 1970");
        }
        if (format == CaptureFormat.PCAP && epochNanos / NANOS_PER_SECOND > 0xffffffffL) {
            throw new BadInputException("pcap cannot hold a time after February 2106; write pcapng instead");
        }
        return epochNanos;
    }

    /** Returns a big-endian buffer to append the next packet to, before {@link #finishRecord}. */
    public ByteBuffer startRecord() {
        return block.position(headerBytes).order(ByteOrder.BIG_ENDIAN);
    }

    public void finishRecord(long epochNanos) throws IOException {
        checkedTime(format, epochNanos);
        int size = block.order(ByteOrder.LITTLE_ENDIAN).position() - headerBytes;
        if (format == CaptureFormat.PCAPNG) {
            encloseInBlock(epochNanos, size);
        } else {
            block.putInt(0, (int) (epochNanos / NANOS_PER_SECOND));
            block.putInt(4, (int) (epochNanos % NANOS_PER_SECOND / 1000));
            block.putInt(8, size).putInt(12, size);
        }
        emit();
    }

    private void putSectionAndInterface(int linkType) {
        block.putInt(PcapngReader.SECTION).putInt(28).putInt(PcapngReader.BYTE_ORDER);
        block.putShort((short) 1).putShort((short) 0).putLong(-1).putInt(28);
        block.putInt(PcapngReader.INTERFACE).putInt(32).putInt(linkType);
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
