package dev.vwip.wire;

import dev.vwip.wire.codec.Str;
import java.util.UUID;

/** MXP's {@code object} part: everything that 0.5 knows about an object. */
public record ObjectState(
        UUID id,
        int index,
        UUID typeId,
        UUID parentId,
        @Str(20) String name,
        @Str(20) String typeName,
        UUID ownerId,
        Vec3 location,
        Vec3 velocity,
        Vec3 acceleration,
        Quat orientation,
        Quat angularVelocity,
        Quat angularAcceleration,
        float radius,
        float mass,
        Payload payload) {

    /** An object at the origin, with nothing else set. */
    public static ObjectState blank(UUID id) {
        return new ObjectState(
                id,
                0,
                Ids.NIL,
                Ids.NIL,
                "",
                "",
                Ids.NIL,
                Vec3.ZERO,
                Vec3.ZERO,
                Vec3.ZERO,
                Quat.IDENTITY,
                Quat.ZERO,
                Quat.ZERO,
                0,
                0,
                Payload.NONE);
    }

    public ObjectState withIdentity(UUID id, int index, UUID ownerId) {
        return new ObjectState(
                id,
                index,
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
                payload);
    }

    public ObjectState withNames(String name, String typeName) {
        return new ObjectState(
                id,
                index,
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
                payload);
    }

    public ObjectState withPose(Vec3 location, Quat orientation) {
        return new ObjectState(
                id,
                index,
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
                payload);
    }

    /** The same with another payload, and the type id that goes with it. */
    public ObjectState withPayload(UUID typeId, Payload payload) {
        return new ObjectState(
                id,
                index,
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
                payload);
    }

    /** The same with another parent. */
    public ObjectState withParent(UUID parentId) {
        return new ObjectState(
                id,
                index,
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
                payload);
    }

    /** The same with other bounds. */
    public ObjectState withRadius(float radius) {
        return new ObjectState(
                id,
                index,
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
                payload);
    }

    /** Whether none of its numbers is NaN or infinite. */
    public boolean isFinite() {
        return location.isFinite()
                && velocity.isFinite()
                && acceleration.isFinite()
                && orientation.isFinite()
                && angularVelocity.isFinite()
                && angularAcceleration.isFinite()
                && Float.isFinite(radius)
                && Float.isFinite(mass);
    }
}
