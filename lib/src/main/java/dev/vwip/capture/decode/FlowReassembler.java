package dev.vwip.capture.decode;

import dev.vwip.capture.Skipped;
import dev.vwip.capture.ip.CaptureCounts;
import dev.vwip.wire.codec.PacketReader;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Joins the frames of long messages, for all flows within one budget. Those that never finish are counted. */
public final class FlowReassembler {
    /** As much as a live session takes. */
    public static final int MAX_MESSAGE_BYTES = 4 << 20;

    static final int MAX_HELD_BYTES = 24 << 20;

    /** What holding a frame, or starting a message, costs besides the data. */
    private static final int OVERHEAD_BYTES = 100;

    private final CaptureCounts counts;
    private final Map<Long, Partial> partials = new LinkedHashMap<>();
    private long heldBytes;

    private static final class Partial {
        private final int typeCode;
        private final int count;
        private final SortedMap<Integer, byte[]> frames = new TreeMap<>();
        private long bytes;

        Partial(PacketReader frame) {
            typeCode = frame.typeCode();
            count = frame.frameCount();
        }
    }

    FlowReassembler(CaptureCounts counts) {
        this.counts = counts;
    }

    /** Takes the frame under the cursor, and returns the body that it completes. */
    byte @Nullable [] add(Flow flow, PacketReader frame) {
        Long key = (long) flow.serial << 32 | Integer.toUnsignedLong(frame.messageId());
        Partial partial = partialFor(key, frame);
        byte[] data = Arrays.copyOfRange(frame.bytes(), frame.dataOffset(), frame.dataOffset() + frame.size());
        if (partial.frames.putIfAbsent(frame.frameIndex(), data) == null) {
            hold(partial, data.length);
        }
        if (partial.frames.size() < partial.count) {
            shrinkTo(MAX_HELD_BYTES);
            return null;
        }
        partials.remove(key);
        heldBytes -= partial.bytes;
        ByteArrayOutputStream body = new ByteArrayOutputStream(partial.count * 255);
        partial.frames.values().forEach(body::writeBytes);
        return body.toByteArray();
    }

    void abandonAll() {
        shrinkTo(0);
    }

    private Partial partialFor(Long key, PacketReader frame) {
        Partial partial = partials.get(key);
        if (partial != null && partial.typeCode == frame.typeCode() && partial.count == frame.frameCount()) {
            return partial;
        }
        if (partial != null) {
            abandon(partial);
        }
        partial = new Partial(frame);
        partials.put(key, partial);
        hold(partial, OVERHEAD_BYTES);
        return partial;
    }

    private void hold(Partial partial, int bytes) {
        partial.bytes += bytes + OVERHEAD_BYTES;
        heldBytes += bytes + OVERHEAD_BYTES;
    }

    private void shrinkTo(int bytes) {
        for (Iterator<Partial> oldest = partials.values().iterator(); heldBytes > bytes; oldest.remove()) {
            abandon(oldest.next());
        }
    }

    private void abandon(Partial partial) {
        heldBytes -= partial.bytes;
        counts.skip(Skipped.INCOMPLETE_MESSAGE, 1);
    }
}
