package dev.vwip.world.space;

import dev.vwip.wire.Pose;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** What one peer of type {@code P} perceives. A participant sees its own objects and what its sensors reach. */
public final class Viewer<P> {
    /** An object stays in view until it is this much further off than where it entered. */
    static final double LEAVE_FACTOR = 1.1;

    final Int2ObjectOpenHashMap<WorldObject<P>> visible = new Int2ObjectOpenHashMap<>(4);
    final List<Sensor<P>> sensors = new ArrayList<>(1);
    final UUID ownerId;
    final UUID avatarId;
    final int slot;
    private final P peer;

    /** A neighbouring bubble is not told of objects that came from a neighbour. */
    private final boolean localOnly;

    Viewer(P peer, int slot, UUID ownerId, UUID avatarId, boolean localOnly) {
        this.peer = peer;
        this.slot = slot;
        this.ownerId = ownerId;
        this.avatarId = avatarId;
        this.localOnly = localOnly;
    }

    public P peer() {
        return peer;
    }

    boolean sees(WorldObject<P> object) {
        return visible.containsKey(object.index());
    }

    /** How far an object is from the nearest sensor; 0 if there is none. */
    public double distanceTo(WorldObject<P> object) {
        double nearest = sensors.isEmpty() ? 0 : Double.POSITIVE_INFINITY;
        for (int i = 0; i < sensors.size(); i++) {
            Pose at = sensors.get(i).at;
            nearest = Math.min(nearest, object.pose().distanceSquared(at.x, at.y, at.z));
        }
        return Math.sqrt(nearest);
    }

    boolean maySee(WorldObject<P> object) {
        return object.isLocal() || !localOnly;
    }

    boolean keeps(WorldObject<P> object) {
        for (int i = 0; i < sensors.size(); i++) {
            if (sensors.get(i).reaches(object, LEAVE_FACTOR)) {
                return maySee(object);
            }
        }
        return !localOnly && object.isLocal() && object.ownerId().equals(ownerId);
    }
}
