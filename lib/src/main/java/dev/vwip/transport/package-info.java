/** A {@link Node} is any party to the protocol, with no I/O of its own. */
package dev.vwip.transport;
