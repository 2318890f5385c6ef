package dev.vwip.capture;

import dev.vwip.wire.PacketReader;

/**
 * A well-formed MXP datagram. It is valid until the next is read.
 *
 * @param elapsedNanos the time since the capture's first packet
 * @param repeat whether its flow has had this packet id before
 */
record PacketView(Datagram datagram, long elapsedNanos, Flow flow, PacketReader frames, boolean repeat) {}
