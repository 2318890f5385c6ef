package dev.vwip.wire;

import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.Packets;

/** A location and an orientation that are changed in place, for the paths that allocate nothing. */
public class Pose {
    /** The size of a MOVEMENT_EVENT's body: an index, then a pose. */
    public static final int MOVEMENT_BYTES = 32;

    public float x;
    public float y;
    public float z;
    public float qx;
    public float qy;
    public float qz;
    public float qw = 1;

    public Vec3 location() {
        return new Vec3(x, y, z);
    }

    public Quat orientation() {
        return new Quat(qx, qy, qz, qw);
    }

    public Pose set(Vec3 location, Quat orientation) {
        x = location.x();
        y = location.y();
        z = location.z();
        qx = orientation.x();
        qy = orientation.y();
        qz = orientation.z();
        qw = orientation.w();
        return this;
    }

    public Pose set(Pose other) {
        x = other.x;
        y = other.y;
        z = other.z;
        qx = other.qx;
        qy = other.qy;
        qz = other.qz;
        qw = other.qw;
        return this;
    }

    /** Adds an offset to the location. Adding zero leaves every bit as it was. */
    public Pose shift(Vec3 offset) {
        if (offset.x() != 0 || offset.y() != 0 || offset.z() != 0) {
            x += offset.x();
            y += offset.y();
            z += offset.z();
        }
        return this;
    }

    /** The reverse of {@link #shift}. */
    public Pose unshift(Vec3 offset) {
        return shift(Vec3.ZERO.minus(offset));
    }

    public boolean sameAs(Pose other) {
        return x == other.x
                && y == other.y
                && z == other.z
                && qx == other.qx
                && qy == other.qy
                && qz == other.qz
                && qw == other.qw;
    }

    public boolean isFinite() {
        return Double.isFinite((double) x + y + z + qx + qy + qz + qw);
    }

    public double distanceSquared(float px, float py, float pz) {
        double dx = (double) x - px;
        double dy = (double) y - py;
        double dz = (double) z - pz;
        return dx * dx + dy * dy + dz * dz;
    }

    /** Takes the pose from a MOVEMENT_EVENT's body, and returns its object index. */
    public int readMovement(byte[] body, int at) {
        x = Bytes.f32(body, at + 4);
        y = Bytes.f32(body, at + 8);
        z = Bytes.f32(body, at + 12);
        qx = Bytes.f32(body, at + 16);
        qy = Bytes.f32(body, at + 20);
        qz = Bytes.f32(body, at + 24);
        qw = Bytes.f32(body, at + 28);
        return Bytes.i32(body, at);
    }

    /** Writes a whole MOVEMENT_EVENT frame, and returns where the next goes. */
    public int putMovementFrame(byte[] out, int frame, int messageId, int objectIndex) {
        int at = Packets.putFrameHeader(out, frame, MessageType.MOVEMENT_EVENT.code(), messageId, 1, 0, MOVEMENT_BYTES);
        Bytes.putI32(out, at, objectIndex);
        Bytes.putF32(out, at + 4, x);
        Bytes.putF32(out, at + 8, y);
        Bytes.putF32(out, at + 12, z);
        Bytes.putF32(out, at + 16, qx);
        Bytes.putF32(out, at + 20, qy);
        Bytes.putF32(out, at + 24, qz);
        Bytes.putF32(out, at + 28, qw);
        return at + MOVEMENT_BYTES;
    }
}
