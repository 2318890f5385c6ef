package dev.vwip.capture.ip;

import static dev.vwip.capture.file.BigEndian.be16;
import static dev.vwip.capture.file.BigEndian.be32;
import static dev.vwip.capture.file.BigEndian.u8;

/**
 * What a link layer or a tunnel carries: an EtherType that says what it is, and where it starts. Whatever has no
 * EtherType on the wire is given the one that means the same, so that one loop finds the IP header behind them all.
 */
record Inner(int type, int start) {
    static final int IPV4 = 0x0800;
    static final int IPV6 = 0x86dd;
    static final int ETHERNET = 0x6558;
    static final int PPP = 0x880b;
    static final int MPLS = 0x8847;
    static final int PPPOE = 0x8864;
    static final int NSH = 0x894f;
    /** Up to this, the field is the length of an 802.3 frame, and an LLC header follows. */
    static final int LLC = 1500;

    static final Inner NOT_IP = new Inner(-1, 0);
    static final Inner TOO_SHORT = new Inner(-2, 0);
    static final Inner UNKNOWN_LINK = new Inner(-3, 0);

    /** The longest header that {@link #next} reads. An IP header is longer, so nothing shorter leads to one. */
    private static final int LONGEST_HEADER = 14;

    /** IP of either version, which its own header tells. */
    static Inner ip(int start) {
        return new Inner(IPV4, start);
    }

    boolean isIp() {
        return type == IPV4 || type == IPV6;
    }

    /** Passes over tags, labels and frames. Returns the IP packet, or the constant that says why there is none. */
    Inner unwrapped(byte[] bytes, int end) {
        Inner inner = this;
        while (inner.type >= 0 && !inner.isIp()) {
            inner = inner.next(bytes, end);
        }
        return inner.isIp() && inner.start >= end ? TOO_SHORT : inner;
    }

    private Inner next(byte[] bytes, int end) {
        if (end - start < LONGEST_HEADER) {
            return type == ETHERNET || isVlan() ? TOO_SHORT : NOT_IP;
        }
        if (isVlan()) {
            return typeAt(bytes, start + 2);
        }
        return switch (type) {
            case ETHERNET -> typeAt(bytes, start + 12);
            case MPLS, 0x8848 -> (bytes[start + 2] & 1) == 0 ? new Inner(MPLS, start + 4) : behindLabels(bytes);
            case PPPOE -> new Inner(PPP, start + 6);
            case PPP -> behindPpp(bytes);
            case NSH -> numbered(u8(bytes, start + 3), start + 4 * Math.max(2, bytes[start + 1] & 0x3f));
            case 0x88e7 -> new Inner(ETHERNET, start + 4); // 802.1ah, MAC in MAC
            case 0x8926 -> typeAt(bytes, start + 4); // VN-Tag
            case 0x893f -> typeAt(bytes, start + 6); // 802.1BR
            default -> type <= LLC && be32(bytes, start) == 0xaaaa0300 ? typeAt(bytes, start + 6) : NOT_IP;
        };
    }

    /** 802.1Q, 802.1ad, and what switches used for the outer tag before that. */
    private boolean isVlan() {
        return type == 0x8100 || type == 0x88a8 || type == 0x9100 || type == 0x9200 || type == 0x9300;
    }

    /** What follows an EtherType at this index. */
    static Inner typeAt(byte[] bytes, int at) {
        return new Inner(be16(bytes, at), at + 2);
    }

    /** By the numbers that VXLAN-GPE and NSH share. */
    static Inner numbered(int protocol, int start) {
        return switch (protocol) {
            case 1, 2 -> ip(start);
            case 3 -> new Inner(ETHERNET, start);
            case 4 -> new Inner(NSH, start);
            case 5 -> new Inner(MPLS, start);
            default -> NOT_IP;
        };
    }

    /** MPLS does not say what it carries, so the first four bits must: IP's version, or a pseudowire's control word. */
    private Inner behindLabels(byte[] bytes) {
        return switch (u8(bytes, start + 4) >> 4) {
            case 4, 6 -> ip(start + 4);
            case 0 -> new Inner(ETHERNET, start + 8);
            default -> new Inner(ETHERNET, start + 4);
        };
    }

    /** Address and control may be left out, and an odd first byte is the whole of the protocol's number. */
    private Inner behindPpp(byte[] bytes) {
        int at = be16(bytes, start) == 0xff03 ? start + 2 : start;
        int last = bytes[at] == 0 ? at + 1 : at;
        return bytes[last] == 0x21 || bytes[last] == 0x57 ? ip(last + 1) : NOT_IP;
    }
}
