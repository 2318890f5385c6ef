package dev.vwip.bubble;

import dev.vwip.world.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a {@link Storage} keeps.
 *
 * @hidden
 */
public sealed interface Row {
    /** A row replaces the one with an equal key. */
    Object key();

    /**
     * A persistent object.
     *
     * @param user the name of the user whose it is; null for the bubble's own
     * @param leavingFor the neighbour that it has been offered to, and whose answer is not yet known
     */
    record StoredObject(
            Snapshot state, @Nullable String user, @Nullable UUID leavingFor) implements Row {
        @Override
        public Object key() {
            return state.id();
        }
    }

    /** What rules keep for a user, as a JSON object. */
    record UserRecord(String user, String json) implements Row {
        @Override
        public Object key() {
            return List.of(UserRecord.class, user);
        }
    }

    /** A user who may not join until a time, or for good if that is null. */
    record Ban(String user, String reason, @Nullable Instant until) implements Row {
        @Override
        public Object key() {
            return List.of(Ban.class, user);
        }
    }

    /** Says that a neighbour's offer was taken, in case it asks again. The object's {@code changedAt} tells offers apart. */
    record Receipt(UUID sourceId, UUID objectId, long changedAt) implements Row {
        @Override
        public Object key() {
            return List.of(sourceId, objectId);
        }
    }
}
