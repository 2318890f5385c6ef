package dev.vwip.web.gateway;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Gives each object that any user sees an index, since a bubble's own changes at a handover. The users of an event loop share it,
 * so that a movement is written once, and telling it needs no lookup that is one user's own.
 */
final class ObjectNumbers {
    static final class Numbered {
        final int index;
        private int viewers;
        private long pass;

        private Numbered(int index) {
            this.index = index;
        }

        /** Whether this is the first time that a pass has met it. */
        boolean visit(long current) {
            boolean first = pass != current;
            pass = current;
            return first;
        }
    }

    private final Map<UUID, Numbered> byId = new HashMap<>();
    private int lastIndex;
    private long lastPass;

    void retain(UUID id) {
        byId.computeIfAbsent(id, unused -> new Numbered(nextIndex())).viewers++;
    }

    private int nextIndex() {
        lastIndex = lastIndex % Integer.MAX_VALUE + 1;
        return lastIndex;
    }

    void release(UUID id) {
        byId.computeIfPresent(id, (unused, object) -> --object.viewers == 0 ? null : object);
    }

    @Nullable
    Numbered find(UUID id) {
        return byId.get(id);
    }

    long newPass() {
        return ++lastPass;
    }
}
