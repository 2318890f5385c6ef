package dev.vwip.bubble;

import dev.vwip.transport.Counter;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import java.util.UUID;

/** What an object, a payload or a number must be for the bubble to take it. Each check throws {@link Refused}. */
final class Checks {
    private static final int MAX_URL_LENGTH = 2048;

    /** Each is a region to look through whenever the participant moves. */
    private static final int MAX_SENSORS = 64;

    private final Parts bubble;

    Checks(Parts bubble) {
        this.bubble = bubble;
    }

    void object(Snapshot state) {
        if (!state.object().isFinite() || !Float.isFinite(state.extras().awareness())) {
            throw notFinite();
        }
        if (state.object().radius() < 0 || state.extras().awareness() < 0) {
            throw Refused.invalid("a radius cannot be negative");
        }
        if (state.extras().contentUrl().length() > MAX_URL_LENGTH) {
            throw Refused.unsupported(
                    Counter.LIMIT_PAYLOAD, "a content URL has at most " + MAX_URL_LENGTH + " characters");
        }
        payload(state.object().payload());
        state.check();
    }

    void payload(Payload payload) {
        int limit = bubble.config.limits.payloadBytes();
        if (payload.data().length > limit) {
            throw Refused.unsupported(
                    Counter.LIMIT_PAYLOAD, "a payload has at most " + limit + " bytes, not " + payload.data().length);
        }
    }

    void finite(float number) {
        if (!Float.isFinite(number)) {
            throw notFinite();
        }
    }

    /** There is room for one more object. */
    void room() {
        int limit = bubble.config.limits.objects();
        if (bubble.world.objects().size() >= limit) {
            throw Refused.unsupported(Counter.LIMIT_OBJECTS, "the bubble holds at most " + limit + " objects");
        }
    }

    /** A participant may own one more. */
    void room(UUID ownerId) {
        int limit = bubble.config.limits.objectsPerParticipant();
        if (bubble.world.ownedBy(ownerId).size() >= limit) {
            throw Refused.unsupported(Counter.LIMIT_OBJECTS, "a participant owns at most " + limit + " objects");
        }
    }

    /** The owner may have one more object that perceives, if this is one. */
    void sensor(Snapshot state) {
        Member owner = bubble.members.get(state.ownerId());
        if (owner != null && state.extras().awareness() > 0 && owner.viewer.sensorCount() >= MAX_SENSORS) {
            throw Refused.unsupported(
                    Counter.LIMIT_OBJECTS, "at most " + MAX_SENSORS + " of a participant's objects have awareness");
        }
    }

    private static Refused notFinite() {
        return Refused.unsupported(Counter.REFUSED_NOT_FINITE, "a number is NaN or infinite");
    }
}
