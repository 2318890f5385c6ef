/** A {@link Replay} acts out the participants of a capture against a live bubble. */
package dev.vwip.replay;
