package dev.vwip.wire.codec;

import dev.vwip.wire.Pose;

/** A pose as a batch carries it: whole centimetres and a {@link PackedOrientation}. It is changed in place. */
final class GridPose {
    /** Beyond this a float is itself coarser than a centimetre. */
    static final int MAX_CENTIMETRES = 10_000_000;

    int x;
    int y;
    int z;
    int rotation;

    /** Returns false if a batch cannot carry the pose. */
    boolean round(Pose pose) {
        x = (int) Math.round(pose.x * 100.0);
        y = (int) Math.round(pose.y * 100.0);
        z = (int) Math.round(pose.z * 100.0);
        rotation = PackedOrientation.pack(pose);
        return rotation != PackedOrientation.UNFIT
                && pose.distanceSquared(0, 0, 0) <= Math.pow(MAX_CENTIMETRES / 100.0, 2);
    }

    void copyTo(Pose pose) {
        pose.x = (float) (x * 0.01);
        pose.y = (float) (y * 0.01);
        pose.z = (float) (z * 0.01);
        PackedOrientation.unpack(rotation, pose);
    }
}
