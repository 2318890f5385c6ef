/** The first stage of reading: a stream, compressed or not, to the link-layer packets of pcap or pcapng. Also their writing. */
package dev.vwip.capture.file;
