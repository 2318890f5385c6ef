/** Who is connected, and the way to send to each. */
package dev.vwip.bubble.peer;
