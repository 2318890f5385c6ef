/**
 * UDP sockets, event loops and the real clock, which drive any {@link dev.vwip.transport.Node}.
 *
 * <p>It is internal, and may change in any release.
 */
package dev.vwip.udp;
