/**
 * {@code mxps://}: a node's datagrams inside QUIC datagrams, by Netty's codec. {@link dev.vwip.quic.NodeBinder} wraps
 * a node in a secure client or server, which is a node itself, and gives that a socket.
 *
 * <p>It is internal, and may change in any release.
 */
package dev.vwip.quic;
