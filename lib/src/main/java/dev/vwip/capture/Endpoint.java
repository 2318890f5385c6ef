package dev.vwip.capture;

import dev.vwip.capture.ip.Endpoints;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An IP address and a UDP port. An IPv4 address is held in its IPv4-mapped form. */
public record Endpoint(long high, long low, int port) implements Comparable<Endpoint> {
    /** Both ends of a bare datagram, which has no addresses. */
    public static final Endpoint NONE = new Endpoint(0, 0, -1);

    /** The same address for {@link CaptureWriter}. */
    public InetSocketAddress toSocketAddress() {
        try {

            byte[] address = ByteBuffer.allocate(16).putLong(high).putLong(low).array();
            return new InetSocketAddress(InetAddress.getByAddress(address), port);
        } catch (UnknownHostException e) {
            throw new AssertionError("16 bytes are an address", e);
        }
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

    // Written out because loading Netty's NetUtil adds 0.1 s to the 0.3 s that a small capture takes.
    @Override
    public String toString() {
        if (port < 0) {
            return "-";
        }
        if (Endpoints.isIpv4(this)) {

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
