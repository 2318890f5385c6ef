package dev.vwip.capture.file;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file format that holds packets. */
public sealed interface PacketFile permits PcapReader, PcapngReader {
    /** Returns the next packet, or null at the end. Throws {@link DamagedCaptureException} where it cannot go on. */
    @Nullable
    LinkPacket next() throws IOException;

    /** Whether a file that starts with this number, in either byte order, is of one of these formats. */
    static boolean isMagic(int first) {
        return first == PcapngReader.SECTION
                || PcapReader.isMagic(first)
                || PcapReader.isMagic(Integer.reverseBytes(first));
    }

    /** Recognises the format by its first bytes; null if it is none of ours. */
    static @Nullable PacketFile open(StreamWindow window) throws IOException {
        if (!window.has(4)) {
            return null;
        }
        if (window.i32(0) == PcapngReader.SECTION) {
            return new PcapngReader(window);
        }
        return window.findByteOrder(0, PcapReader::isMagic) ? new PcapReader(window) : null;
    }
}
