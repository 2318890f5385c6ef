package dev.vwip.capture.decode;

import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.wire.codec.PacketReader;

/**
 * A well-formed MXP datagram. It is valid until the next is read.
 *
 * @param elapsedNanos the time since the capture's first packet
 * @param repeat whether its flow has had this packet id before
 */
public record PacketView(UdpDatagram datagram, long elapsedNanos, Flow flow, PacketReader frames, boolean repeat) {}
