/** Reads, checks and writes the XML of BLAT as a stream. {@link dev.vwip.blat.xml.BlatGrammar} says what is valid. */
package dev.vwip.blat.xml;
