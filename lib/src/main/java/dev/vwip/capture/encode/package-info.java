/** The way back: JSON Lines to datagrams. {@link DatagramComposer} takes each line. */
package dev.vwip.capture.encode;
