package dev.vwip.transport.session;

import dev.vwip.wire.Pose;
import dev.vwip.wire.codec.PackedMovements;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;

/** The buffers in which a node reads and writes a datagram. Nodes on one thread may share them, to spare its cache. */
public final class Workspace {
    final PacketReader reader = new PacketReader();
    final Pose pose = new Pose();
    final PackedMovements batch = new PackedMovements();
    final byte[] datagram = new byte[Packets.MAX_SENT_BYTES];
}
