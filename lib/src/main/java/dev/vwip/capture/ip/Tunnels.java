package dev.vwip.capture.ip;

import static dev.vwip.capture.file.BigEndian.be16;
import static dev.vwip.capture.file.BigEndian.u8;

/** Finds what a tunnel carries. A tunnel is known by its IP protocol, or by the UDP port that it is sent to. */
final class Tunnels {
    private static final int IPV4_IN_IP = 4;
    private static final int IPV6_IN_IP = 41;
    private static final int GRE = 47;
    private static final int ETHERIP = 97;
    private static final int MPLS_IN_IP = 137;
    private static final int ETHERNET_IN_IP = 143;

    private static final int L2TP_PORT = 1701;
    private static final int GTP_PORT = 2152;
    private static final int GRE_PORT = 4754;
    private static final int VXLAN_PORT = 4789;
    private static final int VXLAN_GPE_PORT = 4790;
    private static final int GENEVE_PORT = 6081;
    private static final int MPLS_PORT = 6635;
    private static final int LINUX_VXLAN_PORT = 8472;
    private static final int TZSP_PORT = 37008;

    private static final int ERSPAN = 0x88be;
    private static final int ERSPAN_3 = 0x22eb;

    /** The least that holds IP and UDP. No fixed part of a header that is read here is longer. */
    private static final int SHORTEST = 28;

    private Tunnels() {}

    static boolean isProtocol(int protocol) {
        return switch (protocol) {
            case IPV4_IN_IP, IPV6_IN_IP, GRE, ETHERIP, MPLS_IN_IP, ETHERNET_IN_IP -> true;
            default -> false;
        };
    }

    /** Takes the payload of an IP packet. */
    static Inner inIp(int protocol, UdpDatagram body) {
        int at = body.start();
        return switch (protocol) {
            case GRE -> body.length() < SHORTEST ? Inner.NOT_IP : gre(body.bytes(), at);
            case ETHERIP -> new Inner(Inner.ETHERNET, at + 2);
            case ETHERNET_IN_IP -> new Inner(Inner.ETHERNET, at);
            case MPLS_IN_IP -> new Inner(Inner.MPLS, at);
            default -> Inner.ip(at);
        };
    }

    static Inner inUdp(UdpDatagram payload) {
        byte[] bytes = payload.bytes();
        int at = payload.start();
        if (payload.length() < SHORTEST) {
            return Inner.NOT_IP;
        }
        // An L2TP server answers from its port to whichever the client has.
        return switch (payload.from().port() == L2TP_PORT
                ? L2TP_PORT
                : payload.to().port()) {
            case VXLAN_PORT, LINUX_VXLAN_PORT -> new Inner(Inner.ETHERNET, at + 8);
            case VXLAN_GPE_PORT -> Inner.numbered((bytes[at] & 4) == 0 ? 3 : u8(bytes, at + 3), at + 8);
            case GENEVE_PORT -> new Inner(be16(bytes, at + 2), at + 8 + 4 * (bytes[at] & 0x3f));
            case GRE_PORT -> gre(bytes, at);
            case MPLS_PORT -> new Inner(Inner.MPLS, at);
            case GTP_PORT -> gtp(bytes, at, payload.end());
            case L2TP_PORT -> l2tp(bytes, at);
            case TZSP_PORT -> tzsp(bytes, at, payload.end());
            default -> Inner.NOT_IP;
        };
    }

    /** A checksum, a key, a sequence number and PPTP's acknowledgement each have a flag and take four bytes. */
    private static Inner gre(byte[] bytes, int at) {
        int flags = be16(bytes, at);
        int type = be16(bytes, at + 2);
        int start = at + 4 + 4 * Integer.bitCount(flags & ((flags & 7) == 1 ? 0xb080 : 0xb000));
        return switch (type) {
            // Type I has neither a sequence number nor a header of its own.
            case ERSPAN -> new Inner(Inner.ETHERNET, start + ((flags & 0x1000) == 0 ? 0 : 8));
            case ERSPAN_3 -> start + 12 > at + SHORTEST ? Inner.NOT_IP : erspan3(bytes, start);
            default -> new Inner(type, start);
        };
    }

    private static Inner erspan3(byte[] bytes, int at) {
        int flags = be16(bytes, at + 10);
        int start = at + 12 + 8 * (flags & 1);
        return (flags >> 10 & 31) == 2 ? Inner.ip(start) : new Inner(Inner.ETHERNET, start);
    }

    /** Version 1 with a user's packet. Each extension starts with its length, and ends with the type of the next. */
    private static Inner gtp(byte[] bytes, int at, int end) {
        if (u8(bytes, at) >> 5 != 1 || u8(bytes, at + 1) != 0xff) {
            return Inner.NOT_IP;
        }
        int start = at + ((bytes[at] & 7) == 0 ? 8 : 12);
        while ((bytes[at] & 4) != 0 && start < end && bytes[start - 1] != 0) {
            start += 4 * Math.max(1, u8(bytes, start));
        }
        return Inner.ip(start);
    }

    /** Version 2 with data, which has a length, sequence numbers and padding if its flags say so. */
    private static Inner l2tp(byte[] bytes, int at) {
        int flags = be16(bytes, at);
        int start = at + 6 + ((flags & 0x4000) == 0 ? 0 : 2) + ((flags & 0x0800) == 0 ? 0 : 4);
        int padding = (flags & 0x0200) == 0 ? 0 : 2 + be16(bytes, start);
        return (flags & 0x800f) == 2 ? new Inner(Inner.PPP, start + padding) : Inner.NOT_IP;
    }

    /** Version 1 with Ethernet. Tag 0 is padding, tag 1 is the last, and the others have a length. */
    private static Inner tzsp(byte[] bytes, int at, int end) {
        if (bytes[at] != 1 || be16(bytes, at + 2) != 1) {
            return Inner.NOT_IP;
        }
        int tag = at + 4;
        while (tag + 1 < end && bytes[tag] != 1) {
            tag += bytes[tag] == 0 ? 1 : 2 + u8(bytes, tag + 1);
        }
        return new Inner(Inner.ETHERNET, tag + 1);
    }
}
