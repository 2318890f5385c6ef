package dev.vwip.capture;

import dev.vwip.wire.Bytes;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file format that holds packets. */
sealed interface Container permits PcapReader, PcapngReader {
    /** Returns the next packet, or null at the end. Throws {@link DamagedCaptureException} where it cannot go on. */
    @Nullable
    LinkPacket next() throws IOException;

    /** Recognises the format by its first bytes; null if it is none of ours. */
    static @Nullable Container open(Window window) throws IOException {
        if (!window.has(4)) {
            return null;
        }
        int magic = Bytes.i32(window.bytes(), window.position());
        if (magic == PcapngReader.SECTION) {
            return new PcapngReader(window);
        }
        window.bigEndian(PcapReader.isMagic(Integer.reverseBytes(magic)));
        return PcapReader.isMagic(window.i32(0)) ? new PcapReader(window) : null;
    }
}
