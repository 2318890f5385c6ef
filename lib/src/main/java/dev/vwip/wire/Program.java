package dev.vwip.wire;

import static dev.vwip.wire.codec.WireField.Kind.U8;

import dev.vwip.wire.codec.As;
import dev.vwip.wire.codec.Str;

/** The software at one end of a connection. */
public record Program(
        @Str(25) String name,
        @As(U8) int major,
        @As(U8) int minor,
        @As(U8) int protocolMajor,
        @As(U8) int protocolMinor,
        int revision) {
    /** vwip, announcing the extension. */
    public static final Program EXTENDED = new Program("vwip", 0, 1, 0, 5, Extension.REVISION);

    /** vwip, speaking bare 0.5. */
    public static final Program PLAIN = new Program("vwip", 0, 1, 0, 5, 0);

    /** Whether it announces the extension. Each version of the extension includes the earlier ones. */
    public boolean extended() {
        return revision >>> 16 == Extension.REVISION >>> 16 && (revision & 0xffff) >= 1;
    }
}
