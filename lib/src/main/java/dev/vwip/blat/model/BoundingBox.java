package dev.vwip.blat.model;

import dev.vwip.io.BadInputException;

/** A box along the axes that grows to hold points. */
public final class BoundingBox {
    public final float[] min = {Float.MAX_VALUE, Float.MAX_VALUE, Float.MAX_VALUE};
    public final float[] max = {-Float.MAX_VALUE, -Float.MAX_VALUE, -Float.MAX_VALUE};

    public BoundingBox add(float[] points) {
        for (int i = 0; i < points.length; i++) {
            if (!Float.isFinite(points[i])) {
                throw new BadInputException("the model's transforms move a vertex beyond the largest 32-bit number");
            }
            min[i % 3] = Math.min(min[i % 3], points[i]);
            max[i % 3] = Math.max(max[i % 3], points[i]);
        }
        return this;
    }

    public boolean isEmpty() {
        return min[0] > max[0];
    }
}
