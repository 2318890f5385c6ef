package dev.vwip.capture;

import dev.vwip.capture.ip.Endpoints;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An IP address and a UDP port. An IPv4 address is held in its IPv4-mapped form. */
public record Endpoint(long high, long low, int port) implements Comparable<Endpoint> {
    /** Both ends of a bare datagram, which has no addresses. */
    public static final Endpoint NONE = new Endpoint(0, 0, -1);

    /** The same address for {@link CaptureWriter}. */
    public InetSocketAddress toSocketAddress() {
        try {

            return new InetSocketAddress(InetAddress.getByAddress(address()), port);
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

    @Override
    public String toString() {
        if (port < 0) {
            return "-";
        }
        if (Endpoints.isIpv4(this)) {
            // Netty's NetUtil lists the machine's interfaces as it loads, which the usual capture need not wait for.
            return (low >> 24 & 255) + "." + (low >> 16 & 255) + "." + (low >> 8 & 255) + "." + (low & 255) + ":"
                    + port;
        }
        return "[" + NetUtil.bytesToIpAddress(address()) + "]:" + port;
    }

    private byte[] address() {
        return ByteBuffer.allocate(16).putLong(high).putLong(low).array();
    }
}
