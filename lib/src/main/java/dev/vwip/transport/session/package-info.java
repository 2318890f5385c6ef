/** Sessions over datagrams: they acknowledge, resend, reassemble, order and pace. Start with {@link Sessions}. */
package dev.vwip.transport.session;
