package dev.vwip.capture.ip;

import dev.vwip.capture.file.BigEndian;
import dev.vwip.capture.file.LinkPacket;
import dev.vwip.wire.codec.Bytes;

/** Finds the IP header behind a link layer's own. The numbers are tcpdump.org's LINKTYPE values. */
public final class LinkLayer {
    public static final int ETHERNET = 1;
    static final int IPV4 = 0x0800;
    static final int IPV6 = 0x86dd;

    static final int NOT_IP = -1;
    static final int TOO_SHORT = -2;
    static final int UNKNOWN_LINK = -3;

    private static final int BSD_LOOPBACK = 0;
    private static final int OPENBSD_LOOPBACK = 108;
    private static final int LINUX_SLL = 113;
    private static final int LINUX_SLL2 = 276;
    private static final int RAW = 101;
    private static final int RAW_AS_MOST_SYSTEMS_NUMBER_IT = 12;
    private static final int RAW_AS_OPENBSD_NUMBERS_IT = 14;
    private static final int RAW_IPV4 = 228;
    private static final int RAW_IPV6 = 229;

    private LinkLayer() {}

    /** Returns the index of the IP header in the packet's array, or one of the negative constants. */
    static int ipStart(LinkPacket packet) {
        return switch (packet.linkType()) {
            case ETHERNET -> behindEtherType(packet, 12, 14);
            case LINUX_SLL -> behindEtherType(packet, 14, 16);
            case LINUX_SLL2 -> behindEtherType(packet, 0, 20);
            case BSD_LOOPBACK, OPENBSD_LOOPBACK -> behindFamily(packet);
            case RAW, RAW_AS_MOST_SYSTEMS_NUMBER_IT, RAW_AS_OPENBSD_NUMBERS_IT, RAW_IPV4, RAW_IPV6 -> packet.start();
            default -> UNKNOWN_LINK;
        };
    }

    private static int behindEtherType(LinkPacket packet, int typeOffset, int headerBytes) {
        int type = packet.start() + typeOffset;
        for (int next = packet.start() + headerBytes; next <= packet.end(); next += 4) {
            switch (BigEndian.be16(packet.bytes(), type)) {
                case IPV4, IPV6 -> {
                    return next;
                }
                // VLAN tags: 802.1Q, 802.1ad, and what switches used for the outer tag before that.
                case 0x8100, 0x88a8, 0x9100, 0x9200, 0x9300 -> type = next + 2;
                default -> {
                    return NOT_IP;
                }
            }
        }
        return TOO_SHORT;
    }

    /** The family is in the recording host's byte order, and each system has its own number for IPv6. */
    private static int behindFamily(LinkPacket packet) {
        if (packet.end() - packet.start() < 4) {
            return TOO_SHORT;
        }
        int family = Bytes.i32(packet.bytes(), packet.start());
        return switch ((family & 0xffff) == 0 ? Integer.reverseBytes(family) : family) {
            case 2, 10, 23, 24, 28, 30 -> packet.start() + 4;
            default -> NOT_IP;
        };
    }
}
