package dev.vwip.capture;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An IP address and a UDP port. An IPv4 address is held in its IPv4-mapped form. */
public record Endpoint(long high, long low, int port) implements Comparable<Endpoint> {
    /** Both ends of a bare datagram, which has no addresses. */
    public static final Endpoint NONE = new Endpoint(0, 0, -1);

    private static final long MAPPED = 0xffffL << 32;

    static Endpoint ipv4(int address, int port) {
        return new Endpoint(0, MAPPED | Integer.toUnsignedLong(address), port);
    }

    /** Reads {@code 127.0.0.1:1253} or {@code [::1]:1253}, and looks up no names. Returns null for anything else. */
    static @Nullable Endpoint parse(String text) {
        String octet = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
        Matcher parts = Pattern.compile(
                        "((?:" + octet + "\\.){3}" + octet + "|\\[[0-9a-fA-F]*:[0-9a-fA-F:.]+\\]):(\\d{1,5})")
                .matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xffff) {
            return null;
        }
        try {
            byte[] address = InetAddress.getByName(parts.group(1)).getAddress();
            int port = Integer.parseInt(parts.group(2));
            return address.length == 4
                    ? ipv4(BigEndian.be32(address, 0), port)
                    : new Endpoint(BigEndian.be64(address, 0), BigEndian.be64(address, 8), port);
        } catch (UnknownHostException e) {
            return null;
        }
    }

    /** The same address for {@link CaptureWriter}. */
    public InetSocketAddress toSocketAddress() {
        try {
            byte[] address = ByteBuffer.allocate(16).putLong(high).putLong(low).array();
            return new InetSocketAddress(InetAddress.getByAddress(address), port);
        } catch (UnknownHostException e) {
            throw new AssertionError("16 bytes are an address", e);
        }
    }

    Endpoint withPort(int value) {
        return new Endpoint(high, low, value);
    }

    @Override
    public int compareTo(Endpoint other) {
        int order = high != other.high ? Long.compareUnsigned(high, other.high) : Long.compareUnsigned(low, other.low);
        return order != 0 ? order : Integer.compare(port, other.port);
    }

    // Written out because the generated methods take longer to link than a small capture takes to decode.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Endpoint that && low == that.low && port == that.port && high == that.high;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(high * 31 + low) * 65_599 + port;
    }

    @Override
    public String toString() {
        if (port < 0) {
            return "-";
        }
        if (high == 0 && (low & ~0xffffffffL) == MAPPED) {
            return (low >> 24 & 255) + "." + (low >> 16 & 255) + "." + (low >> 8 & 255) + "." + (low & 255) + ":"
                    + port;
        }
        return "[" + ipv6() + "]:" + port;
    }

    /** RFC 5952: the first longest run of two or more zero groups is left out. */
    private String ipv6() {
        int gapEnd = 0;
        int gapLength = 1;
        for (int i = 0, run = 0; i < 8; i++) {
            run = group(i) == 0 ? run + 1 : 0;
            if (run > gapLength) {
                gapLength = run;
                gapEnd = i + 1;
            }
        }
        return gapEnd == 0 ? groups(0, 8) : groups(0, gapEnd - gapLength) + "::" + groups(gapEnd, 8);
    }

    private String groups(int from, int to) {
        StringJoiner text = new StringJoiner(":");
        for (int i = from; i < to; i++) {
            text.add(Integer.toHexString(group(i)));
        }
        return text.toString();
    }

    private int group(int index) {
        return (int) ((index < 4 ? high : low) >>> (48 - 16 * (index % 4))) & 0xffff;
    }
}
