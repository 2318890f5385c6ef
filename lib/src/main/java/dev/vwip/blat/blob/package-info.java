/** Turns XML into a blob of bzip2 streams and back, within the limits on expansion. */
package dev.vwip.blat.blob;
