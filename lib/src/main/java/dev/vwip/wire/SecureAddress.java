package dev.vwip.wire;

import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * The address of a peer that is reached by {@code mxps://}. What a node sends to one is encrypted or dropped, and never
 * leaves in the clear. So answer a peer at the object that its datagram came with, and not at a copy of host and port.
 */
public final class SecureAddress extends InetSocketAddress {
    /** The longest datagram that may be sent to one. With QUIC's 32 bytes it crosses a path of 1,280, in IPv6 too. */
    public static final int MAX_DATAGRAM_BYTES = 1200;

    private static final long serialVersionUID = 1;

    private final String certifiedName;
    private final long connection;
    private final boolean certified;

    private SecureAddress(InetAddress host, int port, String certifiedName, long connection, boolean certified) {
        super(host, port);
        this.certifiedName = certifiedName;
        this.connection = connection;
        this.certified = certified;
    }

    /** A server, whose certificate must be for {@code certifiedName}: a host name or an IP address. */
    public static SecureAddress ofServer(InetAddress host, int port, String certifiedName) {
        return new SecureAddress(host, port, certifiedName, 0, true);
    }

    /** A client that has connected to us. Connections are numbered from 1. */
    public static SecureAddress ofClient(InetSocketAddress from, long connection, boolean certified) {
        return new SecureAddress(from.getAddress(), from.getPort(), "", connection, certified);
    }

    /**
     * Which way an address's datagrams come: -1 in the clear, 0 from a server that we dialled, or else the number of a client's
     * connection. Anyone on the path can forge a host and port, and {@link #equals} compares only those.
     */
    public static long connectionOf(InetSocketAddress address) {
        return address instanceof SecureAddress secure ? secure.connection : -1;
    }

    /** The name that a server's certificate must have; empty for a client. */
    public String certifiedName() {
        return certifiedName;
    }

    /** Whether the peer has had to show a certificate that we trust. */
    public boolean isCertified() {
        return certified;
    }
}
