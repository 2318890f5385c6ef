package dev.vwip.net;

import io.netty.util.NetUtil;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of IP addresses, for {@link dev.vwip.bubble.BubbleConfig#allowLinks}. */
public final class Subnet implements Predicate<InetAddress> {
    private static final Pattern FORM = Pattern.compile("([^/]+)(?:/(\\d{1,3}))?");

    private final byte[] base;
    private final int hostBits;

    private Subnet(byte[] base, int hostBits) {
        this.base = base;
        this.hostBits = hostBits;
    }

    /**
     * Reads {@code ADDRESS} or {@code ADDRESS/BITS}, in IPv4 or IPv6, and looks up no name.
     *
     * @throws IllegalArgumentException with a message for the user, on anything else
     */
    public static Subnet parse(String text) {
        Matcher parts = FORM.matcher(text);
        byte[] base = parts.matches() ? NetUtil.createByteArrayFromIpAddressString(parts.group(1)) : null;
        int hostBits =
                base == null ? -1 : parts.group(2) == null ? 0 : 8 * base.length - Integer.parseInt(parts.group(2));
        if (base == null || hostBits < 0) {
            throw new IllegalArgumentException("'" + text + "' is not an IP address, or a range such as 192.0.2.0/24");
        }
        return new Subnet(base, hostBits);
    }

    @Override
    public boolean test(InetAddress address) {
        byte[] bytes = address.getAddress();
        return bytes.length == base.length
                && new BigInteger(1, bytes).xor(new BigInteger(1, base)).bitLength() <= hostBits;
    }
}
