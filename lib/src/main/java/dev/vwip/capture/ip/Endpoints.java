package dev.vwip.capture.ip;

import dev.vwip.capture.Endpoint;
import io.netty.util.NetUtil;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes an {@link Endpoint} from a header's numbers or from text. */
public final class Endpoints {
    private static final long IPV4_MAPPED = 0xffffL << 32;

    /** Only IPv6 goes in brackets. A leading zero in IPv4 is refused, since some tools read it as octal. */
    private static final Pattern ADDRESS_AND_PORT =
            Pattern.compile("((?!.*\\b0\\d+[.:])\\d+(?:\\.\\d+){3}|\\[\\p{XDigit}*:[\\p{XDigit}:.]+]):(\\d{1,5})");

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
        if (!parts.matches()) {
            return null;
        }
        byte[] address = NetUtil.createByteArrayFromIpAddressString(parts.group(1));
        int port = Integer.parseInt(parts.group(2));
        if (address == null || port > 0xffff) {
            return null;
        }
        ByteBuffer bits = ByteBuffer.wrap(address);
        return address.length == 4 ? ipv4(bits.getInt(), port) : new Endpoint(bits.getLong(), bits.getLong(), port);
    }
}
