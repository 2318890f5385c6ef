package dev.vwip.capture.ip;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;

/** Puts Ethernet, IP and UDP headers around a payload. */
public final class UdpFraming {
    private static final byte HOP_LIMIT = 64;
    private static final short DO_NOT_FRAGMENT = 0x4000;

    private short identification;

    /** Appends the frame to a big-endian buffer. */
    public void put(ByteBuffer frame, InetSocketAddress from, InetSocketAddress to, ByteBuffer payload) {
        byte[] source = from.getAddress().getAddress();
        byte[] target = to.getAddress().getAddress();
        int udpLength = 8 + payload.remaining();
        boolean version4 = source.length == 4 && target.length == 4;
        frame.putLong(0).putInt(0).putShort((short) (version4 ? Inner.IPV4 : Inner.IPV6));
        if (version4) {
            putIpv4(frame, source, target, udpLength);
        } else {
            frame.putInt(6 << 28).putShort((short) udpLength).put((byte) IpLayer.UDP);
            frame.put(HOP_LIMIT).put(widened(source)).put(widened(target));
        }
        int udp = frame.position();
        frame.putShort((short) from.getPort()).putShort((short) to.getPort());
        frame.putShort((short) udpLength).putShort((short) 0).put(payload);
        // Both addresses stand right before the UDP header, so one pass covers them too.
        short checksum = checksum(frame, udp - (version4 ? 8 : 32), IpLayer.UDP + udpLength);
        frame.putShort(udp + 6, checksum == 0 ? (short) 0xffff : checksum);
    }

    private void putIpv4(ByteBuffer frame, byte[] source, byte[] target, int udpLength) {
        int start = frame.position();
        frame.putShort((short) 0x4500).putShort((short) (20 + udpLength));
        frame.putShort(identification++).putShort(DO_NOT_FRAGMENT).put(HOP_LIMIT);
        frame.put((byte) IpLayer.UDP).putShort((short) 0).put(source).put(target);
        frame.putShort(start + 10, checksum(frame, start, 0));
    }

    private static byte[] widened(byte[] address) {
        if (address.length == 16) {
            return address;
        }
        return ByteBuffer.allocate(16).putInt(8, 0xffff).put(12, address).array();
    }

    /** The Internet checksum of the bytes from {@code start} to the buffer's position. */
    private static short checksum(ByteBuffer frame, int start, long seed) {
        long sum = seed;
        int at = start;
        for (; at + 4 <= frame.position(); at += 4) {
            sum += Integer.toUnsignedLong(frame.getInt(at));
        }
        for (int shift = 24; at < frame.position(); at++, shift -= 8) {
            sum += (frame.get(at) & 0xffL) << shift;
        }
        while (sum > 0xffff) {
            sum = (sum & 0xffff) + (sum >>> 16);
        }
        return (short) ~sum;
    }
}
