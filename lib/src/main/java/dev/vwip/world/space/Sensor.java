package dev.vwip.world.space;

import dev.vwip.wire.Pose;

/** A sphere in which a viewer perceives: round one of its objects, or round a neighbouring bubble's centre. */
final class Sensor<P> extends SpatialGrid.Item {
    final Viewer<P> viewer;
    final int viewerSlot;
    final Pose at;
    float radius;

    Sensor(Viewer<P> viewer, Pose at) {
        this.viewer = viewer;
        this.viewerSlot = viewer.slot;
        this.at = at;
    }

    /** Whether it touches an object's physical bounds, with the distance stretched by a factor. */
    boolean reaches(WorldObject<P> object, double factor) {
        double reach = (radius + (double) object.radius()) * factor;
        return object.pose().distanceSquared(at.x, at.y, at.z) <= reach * reach;
    }
}
