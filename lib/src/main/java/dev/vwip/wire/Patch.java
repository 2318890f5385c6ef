package dev.vwip.wire;

import dev.vwip.wire.codec.Str;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A partial change to an object. What is null stays as it is.
 *
 * @param delta changed properties of a schema's state, in place of a whole payload
 * @param metadata a JSON object of changed components, in which null removes one
 */
public record Patch(
        @Nullable UUID typeId,
        @Nullable UUID parentId,
        @Str(20) @Nullable String name,
        @Str(20) @Nullable String typeName,
        @Nullable UUID ownerId,
        @Nullable Vec3 location,
        @Nullable Vec3 velocity,
        @Nullable Vec3 acceleration,
        @Nullable Quat orientation,
        @Nullable Quat angularVelocity,
        @Nullable Quat angularAcceleration,
        @Nullable Float radius,
        @Nullable Float mass,
        @Nullable Payload payload,
        byte @Nullable [] delta,
        @Nullable String contentUrl,
        @Nullable Float awareness,
        @Nullable String metadata) {

    public static final Patch NONE = new Patch(
            null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null);

    /** A change of metadata alone. */
    public static Patch ofMetadata(String changes) {
        return new Patch(
                null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
                changes);
    }

    /** A change of the type and the whole payload alone. */
    public static Patch ofPayload(UUID typeId, Payload payload) {
        return new Patch(
                typeId, null, null, null, null, null, null, null, null, null, null, null, null, payload, null, null,
                null, null);
    }

    public Patch withLocation(@Nullable Vec3 location) {
        return new Patch(
                typeId,
                parentId,
                name,
                typeName,
                ownerId,
                location,
                velocity,
                acceleration,
                orientation,
                angularVelocity,
                angularAcceleration,
                radius,
                mass,
                payload,
                delta,
                contentUrl,
                awareness,
                metadata);
    }
}
