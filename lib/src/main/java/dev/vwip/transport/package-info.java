/**
 * Sessions over datagrams: they acknowledge, resend, reassemble, order and pace. A {@link Node} is any party to the
 * protocol, with no I/O of its own.
 *
 * <p>Only {@link Node}, {@link Outbox} and {@link Counter} are for users. The rest is internal, and may change in any
 * release.
 */
package dev.vwip.transport;
