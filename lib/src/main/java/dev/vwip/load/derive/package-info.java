/** Writes a scenario that behaves as the participants of a capture did. */
package dev.vwip.load.derive;
