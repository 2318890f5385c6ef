package dev.vwip.web.gateway;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.vwip.web.gateway.ObjectNumbers.Numbered;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes poses and objects as JSON. Everyone who sees one needs the same text at about the same time, so it is kept. */
final class TextCache {
    /** An index of ten digits, and seven numbers of up to fifteen characters. */
    static final int MAX_MOVE_BYTES = 128;

    private static final int SLOT_BITS = 14;
    private static final int OBJECT_SLOTS = 1024;
    private static final int MAX_KEPT_CHARS = 2048;

    private record Described(Snapshot object, String fields) {}

    private static final class Written extends Pose {
        final MoveBatch.Entry entry;

        Written(Numbered object, Pose pose) {
            set(pose);
            StringBuilder json = new StringBuilder(MAX_MOVE_BYTES).append('[').append(object.index);
            for (float number : new float[] {x, y, z, qx, qy, qz, qw}) {
                json.append(',')
                        .append(
                                number == (int) number
                                        ? Integer.toString((int) number)
                                        : NumberOutput.toString(number, true));
            }
            entry = new MoveBatch.Entry(object, json.append("],").toString().getBytes(US_ASCII));
        }
    }

    private final @Nullable Written[] slots = new Written[1 << SLOT_BITS];
    private final @Nullable Described[] objects = new Described[OBJECT_SLOTS];
    private ByteBuffer scratch = ByteBuffer.allocate(0);

    /** Only an equal snapshot gets the same text, so no user is shown what only another may see. */
    RawValue of(Snapshot object, int index) {
        int slot = Math.floorMod(object.object().index(), OBJECT_SLOTS);
        Described described = objects[slot];
        if (described == null || !described.object().equals(object)) {
            described = new Described(
                    object,
                    WorldJson.object(object, 0).without("index").toString().substring(1));
            objects[slot] = described.fields().length() <= MAX_KEPT_CHARS ? described : null;
        }
        return new RawValue("{\"index\":" + index + "," + described.fields());
    }

    /** An empty buffer of at least this size, which is the caller's until the next call. */
    ByteBuffer scratch(int bytes) {
        scratch = scratch.capacity() < bytes ? ByteBuffer.allocate(bytes) : scratch;
        return scratch.clear();
    }

    MoveBatch.Entry of(Numbered object, Pose pose) {
        int slot =
                mix(mix(mix(mix(object.index * 31, pose.x), pose.y), pose.z), pose.qy) >>> (Integer.SIZE - SLOT_BITS);
        Written written = slots[slot];
        if (written == null || !written.entry.object().equals(object) || !written.sameAs(pose)) {
            written = new Written(object, pose);
            slots[slot] = written;
        }
        return written.entry;
    }

    private static int mix(int hash, float number) {
        return (Integer.rotateLeft(hash, 15) ^ Float.floatToRawIntBits(number)) * 0x9e3779b9;
    }
}
