package dev.vwip.capture.history;

import dev.vwip.capture.Endpoint;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.ip.FlowKey;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The objects that were there before a capture began. A movement names one by its index alone, so it gets an outline:
 * an object with no state, and with the id and name that the capture gives that index later, if it ever does.
 */
public final class EarlierObjects {
    private static final Payload NO_STATE = new Payload("????", 0, 0, new byte[0]);
    private static final long MADE_UP = 0x8000_0000_0000_0000L;

    private final Map<FlowKey, ObjectReport> byIndex = new HashMap<>();
    private final Map<UUID, ObjectReport> byId = new HashMap<>();
    /** By object, the first of those who joined earlier whose request about it was granted. */
    final Map<UUID, CapturedPeer> changers = new LinkedHashMap<>();

    private final Map<FlowKey, Snapshot> outlines = new LruMap<>(NameResolver.MAX_OBJECTS);

    /** Whether only the object's pose is known, and perhaps its id and name. */
    public static boolean isOutline(ObjectState object) {
        return object.payload().equals(NO_STATE);
    }

    /** Whether the capture never gives the id of the object that this one stands for. */
    public static boolean isMadeUp(UUID id) {
        return id.getMostSignificantBits() >>> 16 == 0 && (id.getLeastSignificantBits() >>> 32) == MADE_UP >>> 32;
    }

    /** The object as the capture first shows it whole. */
    public @Nullable ObjectReport firstShown(UUID id) {
        return byId.get(id);
    }

    /** Who was first let to change the object, and so counts as its owner. A refused request tells of no ownership. */
    public @Nullable CapturedPeer changer(UUID id) {
        return changers.get(id);
    }

    @Nullable
    ObjectReport firstShown(Endpoint bubble, int index) {
        return byIndex.get(new FlowKey(bubble, bubble, index));
    }

    void shown(Endpoint bubble, ObjectReport report) {
        if (byIndex.size() < NameResolver.MAX_OBJECTS) {
            byIndex.putIfAbsent(new FlowKey(bubble, bubble, report.object().index()), report);
            byId.putIfAbsent(report.object().id(), report);
        }
    }

    /** All views share it, since a crowd has each object once for every participant. */
    public Snapshot outline(Endpoint bubble, int index) {
        synchronized (outlines) {
            return outlines.computeIfAbsent(new FlowKey(bubble, bubble, index), key -> newOutline(bubble, index));
        }
    }

    private Snapshot newOutline(Endpoint bubble, int index) {
        ObjectReport later = firstShown(bubble, index);
        ObjectState known = later != null
                ? later.object()
                : ObjectState.blank(new UUID(bubble.port() & 0xffff, MADE_UP | Integer.toUnsignedLong(index)))
                        .withNames("#" + Integer.toUnsignedString(index), "");
        ObjectState outline = new ObjectState(
                known.id(),
                index,
                Ids.NIL,
                Ids.NIL,
                known.name(),
                known.typeName(),
                known.ownerId(),
                Vec3.ZERO,
                Vec3.ZERO,
                Vec3.ZERO,
                Quat.IDENTITY,
                Quat.ZERO,
                Quat.ZERO,
                known.radius(),
                0,
                NO_STATE);
        return new Snapshot(outline, Extras.NONE, null);
    }
}
