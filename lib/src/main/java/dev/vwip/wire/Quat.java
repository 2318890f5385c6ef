package dev.vwip.wire;

/** A rotation. */
public record Quat(float x, float y, float z, float w) {
    public static final Quat ZERO = new Quat(0, 0, 0, 0);
    public static final Quat IDENTITY = new Quat(0, 0, 0, 1);

    /** A turn about the Y axis. */
    public static Quat yaw(double radians) {
        return new Quat(0, (float) Math.sin(radians / 2), 0, (float) Math.cos(radians / 2));
    }

    public boolean isFinite() {
        return Float.isFinite(x) && Float.isFinite(y) && Float.isFinite(z) && Float.isFinite(w);
    }
}
