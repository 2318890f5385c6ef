/** The entry points that give bubbles, participants and scripts real sockets and a real clock. Start with {@link Network}. */
package dev.vwip.net;
