package dev.vwip.web.gateway;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.vwip.wire.Pose;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The movements that one user has yet to be told: the latest of each object. It also numbers the objects in view, since a
 * bubble's own index changes at a handover.
 */
final class MoveBatch {
    private static final byte[] START = "{\"event\":\"move\",\"moves\":[".getBytes(US_ASCII);
    private static final byte[] END = "]}".getBytes(US_ASCII);

    private static final class Tracked {
        final int index;
        final byte[] prefix;
        byte @Nullable [] pose;
        boolean listed;

        Tracked(int index) {
            this.index = index;
            prefix = (",[" + index).getBytes(US_ASCII);
        }
    }

    private final TextCache texts;
    private final Map<UUID, Tracked> inView = new HashMap<>();
    private final List<Tracked> moved = new ArrayList<>();
    private int lastIndex;
    private int stale;

    MoveBatch(TextCache texts) {
        this.texts = texts;
    }

    /** The user is being told all about an object, which outdates any movement. Returns the object's index. */
    int restate(UUID id) {
        Tracked object = inView.computeIfAbsent(id, unused -> new Tracked(++lastIndex));
        object.pose = null;
        return object.index;
    }

    /** 0 for an object that is not in view. */
    int indexOf(UUID id) {
        Tracked object = inView.get(id);
        return object == null ? 0 : object.index;
    }

    void forget(UUID id) {
        Tracked object = inView.remove(id);
        if (object != null && object.listed) {
            object.pose = null;
            if (++stale > inView.size()) {
                dropOutdated();
            }
        }
    }

    void move(UUID id, Pose pose) {
        Tracked object = inView.get(id);
        if (object != null) {
            object.pose = texts.of(pose);
            if (!object.listed) {
                object.listed = true;
                moved.add(object);
            }
        }
    }

    boolean isEmpty() {
        dropOutdated();
        return moved.isEmpty();
    }

    private void dropOutdated() {
        stale = 0;
        moved.removeIf(object -> {
            object.listed = object.pose != null;
            return !object.listed;
        });
    }

    /** Writes the message, and starts a new batch. */
    ByteBuf drainTo(ByteBuf out) {
        out.writeBytes(START);
        int skip = 1;
        for (Tracked object : moved) {
            if (object.pose != null) {
                out.writeBytes(object.prefix, skip, object.prefix.length - skip).writeBytes(object.pose);
                skip = 0;
            }
            object.listed = false;
        }
        moved.clear();
        return out.writeBytes(END);
    }

    /** A guess at the size of the message. */
    int bytes() {
        return START.length + 64 * moved.size();
    }
}
