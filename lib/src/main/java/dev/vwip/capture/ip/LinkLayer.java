package dev.vwip.capture.ip;

import static dev.vwip.capture.file.BigEndian.be16;
import static dev.vwip.capture.file.BigEndian.u8;

import dev.vwip.capture.file.LinkPacket;
import dev.vwip.wire.codec.Bytes;

/** Finds what lies behind a link layer's own header. The numbers are tcpdump.org's LINKTYPE values. */
public final class LinkLayer {
    public static final int ETHERNET = 1;

    private static final int BSD_LOOPBACK = 0;
    private static final int PPP = 9;
    private static final int RAW_AS_MOST_SYSTEMS_NUMBER_IT = 12;
    private static final int RAW_AS_OPENBSD_NUMBERS_IT = 14;
    private static final int PPP_HDLC = 50;
    private static final int PPP_ETHER = 51;
    private static final int RAW = 101;
    private static final int CISCO_HDLC = 104;
    private static final int WIFI = 105;
    private static final int OPENBSD_LOOPBACK = 108;
    private static final int ENC = 109;
    private static final int LINUX_SLL = 113;
    private static final int PFLOG = 117;
    private static final int RADIOTAP = 127;
    private static final int PPI = 192;
    private static final int RAW_IPV4 = 228;
    private static final int RAW_IPV6 = 229;
    private static final int NFLOG = 239;
    private static final int PKTAP = 258;
    private static final int LINUX_SLL2 = 276;

    /** A header is read only if this much is left, which an IP header alone would take. */
    private static final int SHORTEST = 20;

    private static final int NFLOG_PAYLOAD = 9;

    private LinkLayer() {}

    /** PPI and PKTAP stand before the header of another link type. */
    static Inner behind(LinkPacket packet) {
        byte[] bytes = packet.bytes();
        int at = packet.start();
        int end = packet.end();
        if (packet.linkType() != PPI && packet.linkType() != PKTAP) {
            return behind(packet.linkType(), bytes, at, end);
        }
        if (end - at < SHORTEST) {
            return Inner.TOO_SHORT;
        }
        return packet.linkType() == PPI
                ? behind(Bytes.i32(bytes, at + 4), bytes, at + Bytes.u16(bytes, at + 2), end)
                : behind(Bytes.i32(bytes, at + 8), bytes, at + Bytes.u16(bytes, at), end);
    }

    private static Inner behind(int linkType, byte[] bytes, int at, int end) {
        boolean cut = end - at < SHORTEST;
        return switch (linkType) {
            case ETHERNET -> new Inner(Inner.ETHERNET, at);
            case RAW, RAW_AS_MOST_SYSTEMS_NUMBER_IT, RAW_AS_OPENBSD_NUMBERS_IT, RAW_IPV4, RAW_IPV6 -> Inner.ip(at);
            case PPP, PPP_HDLC -> new Inner(Inner.PPP, at);
            case PPP_ETHER -> new Inner(Inner.PPPOE, at);
            case LINUX_SLL -> cut ? Inner.TOO_SHORT : Inner.typeAt(bytes, at + 14);
            case LINUX_SLL2 -> cut ? Inner.TOO_SHORT : new Inner(be16(bytes, at), at + 20);
            case CISCO_HDLC -> cut ? Inner.TOO_SHORT : Inner.typeAt(bytes, at + 2);
            case BSD_LOOPBACK, OPENBSD_LOOPBACK -> cut ? Inner.TOO_SHORT : ofFamily(hostOrder(bytes, at), at + 4);
            case ENC -> cut ? Inner.TOO_SHORT : ofFamily(hostOrder(bytes, at), at + 12);
            case PFLOG -> cut ? Inner.TOO_SHORT : ofFamily(u8(bytes, at + 1), at + padded(u8(bytes, at)));
            case NFLOG -> cut ? Inner.TOO_SHORT : behindNflog(bytes, at, end);
            case WIFI -> behindWifi(bytes, at, end);
            case RADIOTAP -> cut ? Inner.TOO_SHORT : behindWifi(bytes, at + Bytes.u16(bytes, at + 2), end);
            default -> Inner.UNKNOWN_LINK;
        };
    }

    /** A small number of 32 bits in the recording host's byte order. */
    private static int hostOrder(byte[] bytes, int at) {
        int value = Bytes.i32(bytes, at);
        return (value & 0xffff) == 0 ? Integer.reverseBytes(value) : value;
    }

    /** Each system has its own number for IPv6. */
    private static Inner ofFamily(int family, int start) {
        return switch (family) {
            case 2, 10, 23, 24, 28, 30 -> Inner.ip(start);
            default -> Inner.NOT_IP;
        };
    }

    /** Attributes have a length and a type in the recording host's byte order, which shows in the small type. */
    private static Inner behindNflog(byte[] bytes, int start, int end) {
        for (int at = start + 4; at + 4 <= end; ) {
            boolean big = bytes[start + 6] == 0;
            if ((big ? be16(bytes, at + 2) : Bytes.u16(bytes, at + 2)) == NFLOG_PAYLOAD) {
                return Inner.ip(at + 4);
            }
            at += Math.max(4, padded(big ? be16(bytes, at) : Bytes.u16(bytes, at)));
        }
        return Inner.NOT_IP;
    }

    /** Only a data frame that is not encrypted. Some drivers pad its header to a multiple of four bytes. */
    private static Inner behindWifi(byte[] bytes, int at, int end) {
        if (end - at < 40 || (bytes[at] & 0x0c) != 0x08 || (bytes[at + 1] & 0x40) != 0) {
            return Inner.NOT_IP;
        }
        int fourthAddress = (bytes[at + 1] & 3) == 3 ? 6 : 0;
        int qualityOfService = bytes[at] >= 0 ? 0 : bytes[at + 1] < 0 ? 6 : 2;
        int length = 24 + fourthAddress + qualityOfService;
        return new Inner(Inner.LLC, at + (be16(bytes, at + length) == 0xaaaa ? length : padded(length)));
    }

    private static int padded(int length) {
        return (length + 3) & ~3;
    }
}
