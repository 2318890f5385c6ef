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
    /** vwip, announcing the newest version of the extension. */
    public static final Program CURRENT = new Program("vwip", 0, 2, 0, 5, Extension.REVISION - 1 + Extension.VERSION);

    /** vwip, announcing version 1 of the extension. */
    public static final Program EXTENDED = new Program("vwip", 0, 2, 0, 5, Extension.REVISION);

    /** vwip, speaking bare 0.5. */
    public static final Program PLAIN = new Program("vwip", 0, 2, 0, 5, 0);

    /** Whether it announces the extension. Each version of the extension includes the earlier ones. */
    public boolean extended() {
        return extensionVersion() > 0;
    }

    /** The newest version of the extension that both it and this library speak, or 0. */
    public int extensionVersion() {
        return revision >>> 16 == Extension.REVISION >>> 16 ? Math.min(revision & 0xffff, Extension.VERSION) : 0;
    }
}
