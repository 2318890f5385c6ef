package dev.vwip.capture.ip;

import static dev.vwip.capture.file.BigEndian.be16;
import static dev.vwip.capture.file.BigEndian.be32;
import static dev.vwip.capture.file.BigEndian.be64;
import static dev.vwip.capture.file.BigEndian.u8;

import dev.vwip.capture.Endpoint;
import dev.vwip.capture.Skipped;
import dev.vwip.capture.file.LinkPacket;
import org.jspecify.annotations.Nullable;

/**
 * Takes UDP datagrams out of link-layer packets and tunnels, and counts the packets that hold none. Checksums are not checked:
 * a sender's own packets are recorded before the network card fills them in.
 */
public final class IpLayer {
    static final int UDP = 17;

    private static final int HOP_BY_HOP = 0;
    private static final int ICMP = 1;
    private static final int TCP = 6;
    private static final int ROUTING = 43;
    private static final int FRAGMENT = 44;
    private static final int AUTHENTICATION = 51;
    private static final int ICMPV6 = 58;
    private static final int DESTINATION_OPTIONS = 60;

    private static final int MAX_TUNNELS = 8;

    private final CaptureCounts counts;
    private final IpFragments fragments;
    /** Of the packet that is being read. */
    private int tunnels;

    private boolean snapped;

    /** An IP packet, and whatever follows it in its record or tunnel. */
    private record Span(long epochNanos, byte[] bytes, int start, int end) {}

    public IpLayer(CaptureCounts counts) {
        this.counts = counts;
        this.fragments = new IpFragments(counts);
    }

    /** Returns the datagram that this packet holds or completes. */
    @Nullable
    public UdpDatagram datagram(LinkPacket packet) {
        tunnels = 0;
        snapped = packet.snapped();
        Inner inner = LinkLayer.behind(packet).unwrapped(packet.bytes(), packet.end());
        if (inner.isIp()) {
            return ip(new Span(packet.epochNanos(), packet.bytes(), inner.start(), packet.end()));
        }
        if (inner.equals(Inner.UNKNOWN_LINK)) {
            counts.unknownLinkTypes.add(packet.linkType());
            return skip(Skipped.UNKNOWN_LINK);
        }
        return inner.equals(Inner.NOT_IP) ? skip(Skipped.NOT_IP) : tooShort();
    }

    /**
     * Takes a datagram that is not MXP, and returns the one inside if it is a tunnel's. The caller asks for MXP first,
     * because a participant may happen to have a tunnel's port.
     */
    @Nullable
    public UdpDatagram tunnelled(UdpDatagram outer) {
        return inside(Tunnels.inUdp(outer), outer, Skipped.OTHER_UDP);
    }

    public void finish() {
        fragments.abandonAll();
    }

    private @Nullable UdpDatagram inside(Inner carried, UdpDatagram outer, Skipped otherwise) {
        Inner inner = carried.unwrapped(outer.bytes(), outer.end());
        return inner.isIp() && ++tunnels <= MAX_TUNNELS
                ? ip(new Span(outer.epochNanos(), outer.bytes(), inner.start(), outer.end()))
                : skip(otherwise);
    }

    private @Nullable UdpDatagram ip(Span packet) {
        return switch (u8(packet.bytes(), packet.start()) >> 4) {
            case 4 -> version4(packet, packet.start());
            case 6 -> version6(packet, packet.start());
            default -> skip(Skipped.BAD_HEADER);
        };
    }

    private @Nullable UdpDatagram version4(Span packet, int at) {
        byte[] bytes = packet.bytes();
        if (packet.end() - at < 20) {
            return tooShort();
        }
        int start = at + 4 * (bytes[at] & 15);
        int end = declaredEnd(packet, at, be16(bytes, at + 2));
        if (start < at + 20 || end < start) {
            return skip(Skipped.BAD_HEADER);
        }
        int protocol = u8(bytes, at + 9);
        if (protocol != UDP && protocol != AUTHENTICATION && !Tunnels.isProtocol(protocol)) {
            return foreign(protocol);
        }
        Endpoint from = Endpoints.ipv4(be32(bytes, at + 12), 0);
        Endpoint to = Endpoints.ipv4(be32(bytes, at + 16), 0);
        UdpDatagram body = new UdpDatagram(counts.packets, packet.epochNanos(), from, to, bytes, start, end);
        int fragment = be16(bytes, at + 6) & 0x3fff;
        if (end > packet.end()) {
            return tooShort();
        }
        if (fragment == 0) {
            return extensions(protocol, body);
        }
        int id = protocol << 16 | be16(bytes, at + 4);
        UdpDatagram whole = fragments.add(body, id, (fragment & 0x1fff) * 8, fragment >= 0x2000);
        return whole == null ? null : extensions(protocol, whole);
    }

    private @Nullable UdpDatagram version6(Span packet, int at) {
        byte[] bytes = packet.bytes();
        if (packet.end() - at < 40) {
            return tooShort();
        }
        int protocol = u8(bytes, at + 6);
        int end = declaredEnd(packet, at + 40, be16(bytes, at + 4));
        if (end > packet.end()) {
            return mayLeadToUdp(protocol) ? tooShort() : foreign(protocol);
        }
        Endpoint from = new Endpoint(be64(bytes, at + 8), be64(bytes, at + 16), 0);
        Endpoint to = new Endpoint(be64(bytes, at + 24), be64(bytes, at + 32), 0);
        return extensions(
                protocol, new UdpDatagram(counts.packets, packet.epochNanos(), from, to, bytes, at + 40, end));
    }

    /** A length of zero is left by segmentation offload and by jumbograms. */
    private static int declaredEnd(Span packet, int start, int length) {
        return length == 0 ? packet.end() : start + length;
    }

    private @Nullable UdpDatagram extensions(int first, UdpDatagram body) {
        int protocol = first;
        UdpDatagram rest = body;
        while (rest != null && protocol != UDP) {
            if (Tunnels.isProtocol(protocol)) {
                return inside(Tunnels.inIp(protocol, rest), rest, Skipped.OTHER_IP);
            }
            if (!mayLeadToUdp(protocol)) {
                return foreign(protocol);
            }
            int size = rest.length() < 8 ? 8 : extensionBytes(protocol, u8(rest.bytes(), rest.start() + 1));
            if (size > rest.length()) {
                return skip(Skipped.BAD_HEADER);
            }
            int next = u8(rest.bytes(), rest.start());
            rest = protocol == FRAGMENT && mayLeadToUdp(next)
                    ? reassembled(rest)
                    : rest.slice(rest.start() + size, rest.end());
            protocol = next;
        }
        return rest == null ? null : udp(rest);
    }

    private @Nullable UdpDatagram reassembled(UdpDatagram fragment) {
        byte[] bytes = fragment.bytes();
        int place = be16(bytes, fragment.start() + 2);
        int id = be32(bytes, fragment.start() + 4);
        return fragments.add(fragment.slice(fragment.start() + 8, fragment.end()), id, place & ~7, (place & 1) != 0);
    }

    private static int extensionBytes(int protocol, int lengthField) {
        return switch (protocol) {
            case FRAGMENT -> 8;
            case AUTHENTICATION -> (lengthField + 2) * 4;
            default -> (lengthField + 1) * 8;
        };
    }

    private static boolean mayLeadToUdp(int protocol) {
        return switch (protocol) {
            case UDP, HOP_BY_HOP, ROUTING, FRAGMENT, AUTHENTICATION, DESTINATION_OPTIONS -> true;
            default -> Tunnels.isProtocol(protocol);
        };
    }

    private @Nullable UdpDatagram udp(UdpDatagram body) {
        byte[] bytes = body.bytes();
        int at = body.start();
        int length = body.length() < 8 ? 0 : be16(bytes, at + 4);
        if (length < 8 || length > body.length()) {
            return skip(Skipped.BAD_HEADER);
        }
        Endpoint from = Endpoints.withPort(body.from(), be16(bytes, at));
        Endpoint to = Endpoints.withPort(body.to(), be16(bytes, at + 2));
        return new UdpDatagram(body.number(), body.epochNanos(), from, to, bytes, at + 8, at + length);
    }

    private @Nullable UdpDatagram foreign(int protocol) {
        return skip(
                switch (protocol) {
                    case TCP -> Skipped.TCP;
                    case ICMP, ICMPV6 -> Skipped.ICMP;
                    default -> Skipped.OTHER_IP;
                });
    }

    private @Nullable UdpDatagram tooShort() {
        return skip(snapped ? Skipped.SNAPPED : Skipped.BAD_HEADER);
    }

    private @Nullable UdpDatagram skip(Skipped reason) {
        counts.skip(reason, 1);
        return null;
    }
}
