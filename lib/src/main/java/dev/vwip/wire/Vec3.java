package dev.vwip.wire;

/** A point or a direction, in metres. Y is up. */
public record Vec3(float x, float y, float z) {
    public static final Vec3 ZERO = new Vec3(0, 0, 0);

    /** Adding zero leaves every bit as it was, the sign of a zero included. */
    public Vec3 plus(Vec3 other) {
        return other.isZero() ? this : new Vec3(x + other.x, y + other.y, z + other.z);
    }

    public Vec3 minus(Vec3 other) {
        return other.isZero() ? this : new Vec3(x - other.x, y - other.y, z - other.z);
    }

    public double distance(Vec3 other) {
        double dx = (double) x - other.x;
        double dy = (double) y - other.y;
        double dz = (double) z - other.z;
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    public boolean isFinite() {
        return Float.isFinite(x) && Float.isFinite(y) && Float.isFinite(z);
    }

    private boolean isZero() {
        return x == 0 && y == 0 && z == 0;
    }
}
