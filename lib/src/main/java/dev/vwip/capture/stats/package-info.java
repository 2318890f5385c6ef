/** Decoded messages to counts and timings, and those to text or JSON. {@link StatsCollector} is the way in. */
package dev.vwip.capture.stats;
