/** Decoded messages to lines of text or JSON. {@link ListingPrinter} is the way in. */
package dev.vwip.capture.print;
