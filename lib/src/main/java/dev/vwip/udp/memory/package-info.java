/**
 * A client and a server in one process, whose datagrams cross no socket. The server cannot tell such a peer from any other.
 *
 * <p>It is internal, and may change in any release.
 */
package dev.vwip.udp.memory;
