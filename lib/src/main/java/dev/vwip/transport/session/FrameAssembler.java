package dev.vwip.transport.session;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PacketReader;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Joins the frames of messages, in whatever order they come. Memory follows what arrived, not what was declared. */
final class FrameAssembler {
    /** What a frame costs beside its data, so that empty frames are not free. */
    private static final int FRAME_OVERHEAD_BYTES = 64;

    private record Key(int messageId, int typeCode, int frameCount) {}

    private static final class Partial {
        final TreeMap<Integer, byte[]> frames = new TreeMap<>();
        final boolean guaranteed;
        int bytes;

        Partial(boolean guaranteed) {
            this.guaranteed = guaranteed;
        }
    }

    private final Map<Key, Partial> partials = new LinkedHashMap<>();
    private int bytes;

    int bytes() {
        return bytes;
    }

    /** Takes the reader's current frame, and returns the message's body if that completes it. */
    byte @Nullable [] add(PacketReader frame, MessageType type) {
        Key key = new Key(frame.messageId(), frame.typeCode(), frame.frameCount());
        Partial partial = partials.computeIfAbsent(key, unused -> new Partial(type.guaranteed()));
        byte[] data = Arrays.copyOfRange(frame.bytes(), frame.dataOffset(), frame.dataOffset() + frame.size());
        if (partial.frames.putIfAbsent(frame.frameIndex(), data) == null) {
            partial.bytes += data.length + FRAME_OVERHEAD_BYTES;
            bytes += data.length + FRAME_OVERHEAD_BYTES;
        }
        if (partial.frames.size() < key.frameCount()) {
            return null;
        }
        partials.remove(key);
        bytes -= partial.bytes;
        ByteArrayOutputStream body = new ByteArrayOutputStream(partial.bytes);
        partial.frames.values().forEach(body::writeBytes);
        return body.toByteArray();
    }

    /** Whether it is within its limits, once unguaranteed messages, which may never complete, have made room. */
    boolean makeRoom(SessionLimits limits) {
        for (Iterator<Partial> oldest = partials.values().iterator(); overfull(limits) && oldest.hasNext(); ) {
            Partial partial = oldest.next();
            if (!partial.guaranteed) {
                bytes -= partial.bytes;
                oldest.remove();
            }
        }
        return !overfull(limits);
    }

    private boolean overfull(SessionLimits limits) {
        return partials.size() > limits.partialMessages() || bytes > limits.partialBytes();
    }
}
