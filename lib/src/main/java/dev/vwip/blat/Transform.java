package dev.vwip.blat;

import java.util.Arrays;
import java.util.function.Function;

/** A node's place in its parent: scaled, then rotated, then translated. */
record Transform(float[] translation, float[] rotation, float[] scale) {
    static final Transform IDENTITY = of(Channel.Property::neutral);

    static Transform of(Function<Channel.Property, float[]> parts) {
        return new Transform(
                parts.apply(Channel.Property.TRANSLATION),
                parts.apply(Channel.Property.ROTATION),
                parts.apply(Channel.Property.SCALE));
    }

    float[] get(Channel.Property property) {
        return switch (property) {
            case TRANSLATION -> translation;
            case ROTATION -> rotation;
            case SCALE -> scale;
        };
    }

    Transform with(Channel.Property changed, float[] value) {
        return of(property -> property == changed ? value : get(property));
    }

    Affine matrix() {
        double x = rotation[0];
        double y = rotation[1];
        double z = rotation[2];
        double w = rotation[3];
        double k = 2 / (x * x + y * y + z * z + w * w);
        double[] m = {
            1 - k * (y * y + z * z),
            k * (x * y - z * w),
            k * (x * z + y * w),
            translation[0],
            k * (x * y + z * w),
            1 - k * (x * x + z * z),
            k * (y * z - x * w),
            translation[1],
            k * (x * z - y * w),
            k * (y * z + x * w),
            1 - k * (x * x + y * y),
            translation[2]
        };
        Arrays.setAll(m, i -> i % 4 == 3 ? m[i] : m[i] * scale[i % 4]);
        return new Affine(m);
    }
}
