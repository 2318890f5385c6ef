package dev.vwip.capture.file;

import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads pcapng: blocks of type, length, body and length again, in sections that each have a byte order. */
final class PcapngReader implements PacketFile {
    static final int SECTION = 0x0a0d0d0a;
    static final int BYTE_ORDER = 0x1a2b3c4d;
    static final int INTERFACE = 1;
    static final int ENHANCED_PACKET = 6;
    static final int TIME_RESOLUTION = 9;
    static final int MAX_INTERFACES = 65_536;

    private static final int OBSOLETE_PACKET = 2;
    private static final int SIMPLE_PACKET = 3;
    private static final int TIME_OFFSET = 14;
    private static final BigInteger NANOS_PER_SECOND = BigInteger.valueOf(1_000_000_000);

    private final StreamWindow window;
    private final List<Interface> interfaces = new ArrayList<>();

    /** @param nanosPerUnit zero where a unit is not a whole number of nanoseconds */
    private record Interface(
            int linkType, long snapLength, BigInteger unitsPerSecond, long nanosPerUnit, long offsetSeconds) {
        long epochNanos(long units) {
            if (offsetSeconds == 0 && nanosPerUnit > 0 && units >= 0 && units <= Long.MAX_VALUE / nanosPerUnit) {
                return units * nanosPerUnit;
            }
            BigInteger nanos = new BigInteger(Long.toUnsignedString(units))
                    .multiply(NANOS_PER_SECOND)
                    .divide(unitsPerSecond)
                    .add(BigInteger.valueOf(offsetSeconds).multiply(NANOS_PER_SECOND));
            return nanos.signum() >= 0 && nanos.bitLength() < 64 ? nanos.longValue() : LinkPacket.NO_TIME;
        }
    }

    PcapngReader(StreamWindow window) {
        this.window = window;
    }

    @Override
    public @Nullable LinkPacket next() throws IOException {
        while (window.has(1)) {
            LinkPacket packet = block();
            if (packet != null) {
                return packet;
            }
        }
        return null;
    }

    private @Nullable LinkPacket block() throws IOException {
        window.require(12, "a block");
        switch (window.i32(0)) {
            case SECTION -> section();
            case INTERFACE -> describeInterface(whole(20, "an interface block"));
            case ENHANCED_PACKET, OBSOLETE_PACKET -> {
                return timedPacket(whole(32, "a packet block"));
            }
            case SIMPLE_PACKET -> {
                return simplePacket(whole(16, "a packet block"));
            }
            default -> window.skip(length(12, "a block"), "a block");
        }
        return null;
    }

    private long length(int least, String what) {
        long length = window.u32(4);
        if (length < least || length % 4 != 0) {
            throw window.damaged(what + " cannot be " + length + " bytes long");
        }
        return length;
    }

    private int whole(int least, String what) throws IOException {
        long length = length(least, what);
        window.require(length, what);
        if (window.u32((int) length - 4) != length) {
            throw window.damaged("the two lengths of " + what + " differ");
        }
        return (int) length;
    }

    private void section() throws IOException {
        if (!window.findByteOrder(8, mark -> mark == BYTE_ORDER)) {
            throw window.damaged("a section header has no byte-order mark");
        }
        int length = whole(28, "a section header");
        if (window.u16(12) != 1) {
            throw window.damaged("pcapng version " + window.u16(12) + "." + window.u16(14) + " is not known");
        }
        interfaces.clear();
        window.advance(length);
    }

    private void describeInterface(int length) {
        if (interfaces.size() == MAX_INTERFACES) {
            throw window.damaged("a section has more than " + MAX_INTERFACES + " interfaces");
        }
        int resolutionAt = option(TIME_RESOLUTION, 1, length);
        int resolution = resolutionAt < 0 ? 6 : window.u8(resolutionAt);
        BigInteger units = (resolution < 0x80 ? BigInteger.TEN : BigInteger.TWO).pow(resolution & 0x7f);
        BigInteger[] nanos = NANOS_PER_SECOND.divideAndRemainder(units);
        int offsetAt = option(TIME_OFFSET, 8, length);
        interfaces.add(new Interface(
                window.u16(8),
                window.u32(12),
                units,
                nanos[1].signum() == 0 ? nanos[0].longValue() : 0,
                offsetAt < 0 ? 0 : window.i64(offsetAt)));
        window.advance(length);
    }

    /** Where an interface option's value starts, or -1. */
    private int option(int code, int size, int length) {
        int at = 16;
        while (at + 4 + size <= length - 4 && window.u16(at) != 0) {
            if (window.u16(at) == code && window.u16(at + 2) == size) {
                return at + 4;
            }
            at += 4 + ((window.u16(at + 2) + 3) & ~3);
        }
        return -1;
    }

    private LinkPacket timedPacket(int length) {
        Interface source = source(window.i32(0) == OBSOLETE_PACKET ? window.u16(8) : window.u32(8));
        long kept = window.u32(20);
        if (kept > length - 32) {
            throw window.damaged("a packet of " + kept + " bytes does not fit its block of " + length);
        }
        long time = source.epochNanos(window.u32(12) << 32 | window.u32(16));
        return packet(source, time, 28, kept, window.u32(24), length);
    }

    private LinkPacket simplePacket(int length) {
        Interface source = source(0);
        long original = window.u32(8);
        long kept = Math.min(original, length - 16);
        kept = source.snapLength == 0 ? kept : Math.min(kept, source.snapLength);
        return packet(source, LinkPacket.NO_TIME, 12, kept, original, length);
    }

    private LinkPacket packet(Interface source, long time, int at, long kept, long original, int length) {
        int start = window.position() + at;
        window.advance(length);
        return new LinkPacket(time, source.linkType, window.bytes(), start, start + (int) kept, kept < original);
    }

    private Interface source(long index) {
        if (index >= interfaces.size()) {
            throw window.damaged("a packet names interface " + index + ", which its section does not describe");
        }
        return interfaces.get((int) index);
    }
}
