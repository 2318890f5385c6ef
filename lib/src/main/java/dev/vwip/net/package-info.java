/** Sockets, event loops and the real clock, which no other package has. Start with {@link Network}. */
package dev.vwip.net;
