package dev.vwip.web.gateway;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import org.jspecify.annotations.Nullable;

/** Writes poses and objects as JSON. Everyone who sees one needs the same text at about the same time, so it is kept. */
final class TextCache {
    private static final int SLOT_BITS = 14;
    private static final int OBJECT_SLOTS = 1024;
    private static final int MAX_KEPT_CHARS = 2048;

    private record Described(Snapshot object, String fields) {}

    private static final class Written extends Pose {
        final byte[] text;

        Written(Pose pose) {
            set(pose);
            StringBuilder json = new StringBuilder(80);
            for (float number : new float[] {x, y, z, qx, qy, qz, qw}) {
                json.append(',')
                        .append(
                                number == (int) number
                                        ? Integer.toString((int) number)
                                        : NumberOutput.toString(number, true));
            }
            text = json.append(']').toString().getBytes(US_ASCII);
        }
    }

    private final @Nullable Written[] slots = new Written[1 << SLOT_BITS];
    private final @Nullable Described[] objects = new Described[OBJECT_SLOTS];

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

    /** {@code ,x,y,z,qx,qy,qz,qw]}. The array must not be changed. */
    byte[] of(Pose pose) {
        int slot = mix(mix(mix(mix(0, pose.x), pose.y), pose.z), pose.qy) >>> (Integer.SIZE - SLOT_BITS);
        Written written = slots[slot];
        if (written == null || !written.sameAs(pose)) {
            written = new Written(pose);
            slots[slot] = written;
        }
        return written.text;
    }

    private static int mix(int hash, float number) {
        return (Integer.rotateLeft(hash, 15) ^ Float.floatToRawIntBits(number)) * 0x9e3779b9;
    }
}
