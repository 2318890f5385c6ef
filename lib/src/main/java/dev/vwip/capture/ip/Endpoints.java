package dev.vwip.capture.ip;

import dev.vwip.capture.Endpoint;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes an {@link Endpoint} from a header's numbers or from text. */
public final class Endpoints {
    private static final long IPV4_MAPPED = 0xffffL << 32;

    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

    /**
     * Lets through nothing that InetAddress would look up as a name. Netty's NetUtil needs no such guard, but loading it
     * adds 0.1 s to the 0.3 s that a small capture takes.
     */
    private static final Pattern ADDRESS_AND_PORT =
            Pattern.compile("((?:" + OCTET + "\\.){3}" + OCTET + "|\\[\\p{XDigit}*:[\\p{XDigit}:.]+]):(\\d{1,5})");

    private Endpoints() {}

    public static Endpoint ipv4(int address, int port) {
        return new Endpoint(0, IPV4_MAPPED | Integer.toUnsignedLong(address), port);
    }

    public static boolean isIpv4(Endpoint endpoint) {
        return endpoint.high() == 0 && (endpoint.low() & ~0xffffffffL) == IPV4_MAPPED;
    }

    public static Endpoint withPort(Endpoint endpoint, int port) {
        return new Endpoint(endpoint.high(), endpoint.low(), port);
    }

    /** Reads {@code 127.0.0.1:1253} or {@code [::1]:1253}, and looks up no names. Returns null for anything else. */
    public static @Nullable Endpoint parse(String text) {
        Matcher parts = ADDRESS_AND_PORT.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xffff) {
            return null;
        }
        try {
            ByteBuffer bits =
                    ByteBuffer.wrap(InetAddress.getByName(parts.group(1)).getAddress());
            int port = Integer.parseInt(parts.group(2));
            return bits.remaining() == 4
                    ? ipv4(bits.getInt(), port)
                    : new Endpoint(bits.getLong(), bits.getLong(), port);
        } catch (UnknownHostException e) {
            return null;
        }
    }
}
