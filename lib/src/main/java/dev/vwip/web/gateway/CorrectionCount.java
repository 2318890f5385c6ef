package dev.vwip.web.gateway;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Numbers a connection's corrections, so that a movement that was on its way over the WebSocket cannot undo one. */
final class CorrectionCount {
    private final Map<UUID, Long> lastByObject = new HashMap<>();
    private long last;

    /** Returns the number of a new correction. */
    long add(UUID objectId) {
        lastByObject.put(objectId, ++last);
        return last;
    }

    /** Whether an object has been corrected since the correction of this number. */
    boolean hasSince(UUID objectId, long number) {
        return lastByObject.getOrDefault(objectId, 0L) > number;
    }

    void forget(UUID objectId) {
        lastByObject.remove(objectId);
    }
}
