package dev.vwip.capture.decode;

import dev.vwip.capture.Skipped;
import dev.vwip.capture.ip.CaptureCounts;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.KnownPoses;
import dev.vwip.wire.codec.PackedMovements;
import dev.vwip.wire.codec.PackedObject;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Checks each body, and turns the short forms of version 2 into those that stand alone: a short batch into a whole one,
 * and a packed object into the message that it stands for. So nothing after the decoder needs to know them.
 */
final class BodyUnpacker {
    /** Past so many poses, or {@link FlowTable#MAX_FLOWS}, the flow that has been quiet for longest is forgotten. */
    private static final int MAX_POSES = 1 << 20;

    private final CaptureCounts counts;
    private final PackedMovements batch = new PackedMovements();
    private final Int2ObjectLinkedOpenHashMap<KnownPoses> byFlow = new Int2ObjectLinkedOpenHashMap<>();
    private int poses;

    BodyUnpacker(CaptureCounts counts) {
        this.counts = counts;
    }

    /** Throws the codec's own exception on a malformed body. */
    MessageView view(PacketView packet, MessageType type, byte[] bytes, int start, int length) {
        byte[] whole = null;
        if (type == MessageType.MOVEMENT_BATCH_EVENT) {
            whole = movements(packet, bytes, start, length);
        } else if (type.isPacked()) {
            whole = PackedObject.unpack(bytes, start, length);
        } else {
            BodyLayout.of(type).check(bytes, start, length);
        }
        int id = packet.frames().messageId();
        return whole == null
                ? new MessageView(packet, type, id, bytes, start, start + length, null)
                : new MessageView(
                        packet,
                        type.unpacked(),
                        id,
                        whole,
                        0,
                        whole.length,
                        new MessageView.Packed(type, Arrays.copyOfRange(bytes, start, start + length)));
    }

    /** Returns null for a batch that is whole already. */
    private byte @Nullable [] movements(PacketView packet, byte[] bytes, int start, int length) {
        KnownPoses known = posesOf(packet.flow());
        poses -= known.size();
        try {
            batch.wrap(bytes, start, length, known, packet.frames().firstSent());
            if (!PackedMovements.isShort(bytes, start, length)) {
                for (boolean more = true; more; ) {
                    more = batch.next();
                }
                return null;
            }
            byte[] whole = batch.toWhole();
            if (batch.unplaced() + batch.overtaken() > 0) {
                counts.skip(Skipped.UNPLACED_MOVEMENT, batch.unplaced() + batch.overtaken());
            }
            return whole;
        } finally {
            poses += known.size();
        }
    }

    private KnownPoses posesOf(Flow flow) {
        while (poses > MAX_POSES || byFlow.size() > FlowTable.MAX_FLOWS) {
            poses -= byFlow.removeFirst().size();
        }
        KnownPoses known = byFlow.getAndMoveToLast(flow.serial);
        if (known == null) {
            known = new KnownPoses();
            byFlow.put(flow.serial, known);
        }
        return known;
    }
}
