package dev.vwip.bubble.objects;

import dev.vwip.bubble.BubbleLimits;
import dev.vwip.bubble.peer.MemoryBudget;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What an object, a payload or a number must be for the bubble to take it. Each check throws {@link Refused}. */
public final class ObjectChecks {
    private static final int MAX_URL_LENGTH = 2048;

    /** Each is a region to look through whenever the participant moves. */
    private static final int MAX_SENSORS = 64;

    private static final int MODEST_BYTES = 8 << 10;

    private final MemoryBudget memory;
    private final World<Peer> world;
    private final BubbleLimits limits;

    public ObjectChecks(World<Peer> world, BubbleLimits limits, MemoryBudget memory) {
        this.memory = memory;
        this.world = world;
        this.limits = limits;
    }

    public void object(Snapshot state) {
        object(state, null);
    }

    /** {@code before} is the state that it follows, which has been checked. */
    public void object(Snapshot state, @Nullable Snapshot before) {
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
        state.checkSince(before);
    }

    public void payload(Payload payload) {
        int limit = limits.payloadBytes();
        if (payload.data().length > limit) {
            throw Refused.unsupported(
                    Counter.LIMIT_PAYLOAD, "a payload has at most " + limit + " bytes, not " + payload.data().length);
        }
    }

    public void action(Mxp.ActionEvent action) {
        finite(action.radius());
        payload(action.payload());
    }

    public void telemetry(Extension.TelemetryEvent frame) {
        finite(frame.radius());
        if (frame.data().length > Extension.TelemetryEvent.MAX_DATA_BYTES) {
            throw Refused.unsupported(
                    Counter.LIMIT_PAYLOAD,
                    "a telemetry frame has at most " + Extension.TelemetryEvent.MAX_DATA_BYTES + " bytes");
        }
    }

    private static void finite(float number) {
        if (!Float.isFinite(number)) {
            throw notFinite();
        }
    }

    /** There is room for one more object. */
    public void room() {
        int limit = limits.objects();
        if (world.objects().size() >= limit) {
            throw Refused.unsupported(Counter.LIMIT_OBJECTS, "the bubble holds at most " + limit + " objects");
        }
    }

    /** A participant may own one more. */
    public void room(UUID ownerId) {
        int limit = limits.objectsPerParticipant();
        if (world.ownedBy(ownerId).size() >= limit) {
            throw Refused.unsupported(Counter.LIMIT_OBJECTS, "a participant owns at most " + limit + " objects");
        }
    }

    /** There is memory for a state, in the bubble and in its owner's part, in place of {@code replaced}. What shrinks always fits. */
    public void memory(Snapshot state, @Nullable WorldObject<Peer> replaced) {
        int bytes = WorldObject.bytes(state);
        int more = replaced == null ? bytes : bytes - replaced.bytes();
        int moreOwned = replaced != null && replaced.ownerId().equals(state.ownerId()) ? more : bytes;
        share(state.ownerId(), moreOwned);
        // The last part is kept for participants that have next to nothing, so that a full bubble can still be entered.
        boolean modest = world.bytesOwnedBy(state.ownerId()) + moreOwned <= MODEST_BYTES;
        if (more > 0 && world.bytes() + more > memory.objects() - (modest ? 0 : memory.objects() / 16)) {
            throw Refused.unsupported(Counter.LIMIT_MEMORY, "the bubble's memory for objects is used up");
        }
    }

    /** What a participant has given away still counts, or it could fill the bubble through the shares of others. */
    private void share(UUID participantId, int more) {
        long given = world.bytesGivenBy(participantId);
        if (more > 0 && world.bytesOwnedBy(participantId) + given + more > memory.objectsPerParticipant()) {
            throw Refused.unsupported(
                    Counter.LIMIT_MEMORY,
                    "a participant's objects take at most " + memory.objectsPerParticipant()
                            + " bytes of the bubble's memory" + (given > 0 ? ", with those that it gave away" : ""));
        }
    }

    /** An object may go to the owner that its next state names. Nobody is asked before a gift, so it leaves half of each limit free. */
    public void gift(WorldObject<Peer> object, Snapshot next) {
        UUID receiverId = next.ownerId();
        int bytes = WorldObject.bytes(next);
        share(object.ownerId(), bytes - object.bytes());
        if (world.bytesOwnedBy(receiverId) + bytes > memory.objectsPerParticipant() / 2) {
            throw noRoomForGift(Counter.LIMIT_MEMORY, "memory");
        }
        if (world.ownedBy(receiverId).size() * 2L >= limits.objectsPerParticipant()) {
            throw noRoomForGift(Counter.LIMIT_OBJECTS, "objects");
        }
        if (next.extras().awareness() > 0 && world.sensorCount(receiverId) >= MAX_SENSORS / 2) {
            throw noRoomForGift(Counter.LIMIT_OBJECTS, "objects with awareness");
        }
    }

    private static Refused noRoomForGift(Counter counter, String limit) {
        return Refused.unsupported(counter, "a gift may not take its receiver past half of its limit on " + limit);
    }

    /** The owner may have one more object that perceives, if this is one. */
    public void sensor(Snapshot state) {
        if (state.extras().awareness() > 0 && world.sensorCount(state.ownerId()) >= MAX_SENSORS) {
            throw Refused.unsupported(
                    Counter.LIMIT_OBJECTS, "at most " + MAX_SENSORS + " of a participant's objects have awareness");
        }
    }

    private static Refused notFinite() {
        return Refused.unsupported(Counter.REFUSED_NOT_FINITE, "a number is NaN or infinite");
    }
}
