package dev.vwip.capture.file;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads classic pcap: a 24-byte header, then records of seconds, fraction, kept length, wire length and bytes. */
final class PcapReader implements PacketFile {
    static final int MICROSECONDS = 0xa1b2c3d4;
    private static final int NANOSECONDS = 0xa1b23c4d;
    /** Some routers still write this variant, whose record header has eight more bytes. */
    private static final int MODIFIED = 0xa1b2cd34;

    private final StreamWindow window;
    private final int nanosPerUnit;
    private final int headerBytes;
    private final int linkType;

    PcapReader(StreamWindow window) throws IOException {
        this.window = window;
        window.require(24, "the pcap header");
        if (window.u16(4) != 2) {
            throw window.damaged("pcap version " + window.u16(4) + "." + window.u16(6) + " is not known");
        }
        nanosPerUnit = window.i32(0) == NANOSECONDS ? 1 : 1000;
        headerBytes = window.i32(0) == MODIFIED ? 24 : 16;
        // The upper half describes a checksum trailer, which IP's own length leaves out anyway.
        linkType = window.i32(20) & 0xffff;
        window.advance(24);
    }

    static boolean isMagic(int magic) {
        return magic == MICROSECONDS || magic == NANOSECONDS || magic == MODIFIED;
    }

    @Override
    public @Nullable LinkPacket next() throws IOException {
        if (!window.has(1)) {
            return null;
        }
        window.require(headerBytes, "a record header");
        long kept = window.u32(8);
        window.require(headerBytes + kept, "a packet record");
        long time = window.u32(0) * 1_000_000_000 + window.u32(4) * nanosPerUnit;
        boolean snapped = kept < window.u32(12);
        int start = window.position() + headerBytes;
        window.advance(headerBytes + (int) kept);
        return new LinkPacket(time, linkType, window.bytes(), start, window.position(), snapped);
    }
}
