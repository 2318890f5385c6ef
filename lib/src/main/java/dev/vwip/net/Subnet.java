package dev.vwip.net;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.Predicate;

/** A range of IP addresses, for {@link dev.vwip.bubble.BubbleConfig#allowLinks}. */
public final class Subnet implements Predicate<InetAddress> {
    private final IpSubnetFilterRule rule;

    private Subnet(IpSubnetFilterRule rule) {
        this.rule = rule;
    }

    /**
     * Reads {@code ADDRESS} or {@code ADDRESS/BITS}, in IPv4 or IPv6, and looks up no name.
     *
     * @throws IllegalArgumentException with a message for the user, on anything else
     */
    public static Subnet parse(String text) {
        String[] parts = text.split("/", 2);
        InetAddress base = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        if (base == null) {
            throw notASubnet(text);
        }
        try {
            int bits = parts.length == 1 ? Byte.SIZE * base.getAddress().length : Integer.parseInt(parts[1]);
            return new Subnet(new IpSubnetFilterRule(base, bits, IpFilterRuleType.ACCEPT));
        } catch (IllegalArgumentException e) {
            throw notASubnet(text);
        }
    }

    private static IllegalArgumentException notASubnet(String text) {
        return new IllegalArgumentException("'" + text + "' is not an IP address, or a range such as 192.0.2.0/24");
    }

    @Override
    public boolean test(InetAddress address) {
        return rule.matches(new InetSocketAddress(address, 0));
    }
}
