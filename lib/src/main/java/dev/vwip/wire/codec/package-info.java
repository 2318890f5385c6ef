/** Messages to bytes and back: the headers of packets and frames, bodies by their records, and compact movement. */
package dev.vwip.wire.codec;
