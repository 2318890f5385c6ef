package dev.vwip.blat.model;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The keys of one property of one node. There is at least one, and the times increase. */
public record Channel(String node, Property property, boolean step, float[] times, float[] values) {
    /** What of a node can be animated. */
    public enum Property {
        TRANSLATION,
        ROTATION,
        SCALE;

        public float[] neutral() {
            return switch (this) {
                case TRANSLATION -> new float[] {0, 0, 0};
                case ROTATION -> new float[] {0, 0, 0, 1};
                case SCALE -> new float[] {1, 1, 1};
            };
        }

        public int width() {
            return this == ROTATION ? 4 : 3;
        }

        /** Its name in BLAT and in glTF. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Two keys at one time are a jump, so the second is moved to the next time that a float can tell apart. */
    public static Channel of(String node, Property property, boolean step, double[] seconds, List<float[]> keys) {
        float[] times = PackedVectors.floats(seconds);
        FloatBuffer values = FloatBuffer.allocate(times.length * property.width());
        keys.forEach(values::put);
        for (int i = 1; i < times.length; i++) {
            times[i] = Math.max(times[i], Math.nextUp(times[i - 1]));
        }
        return new Channel(node, property, step, times, values.array());
    }

    /** The same keys for another node. */
    public Channel on(String other) {
        return new Channel(other, property, step, times, values);
    }

    /** The part between two times, moved to start at 0. A key within a tenth of a millisecond of an end is that end. */
    public Channel cut(float from, float to) {
        if (from == 0 && to >= end()) {
            return this;
        }
        DoubleStream inner = IntStream.range(0, times.length)
                .mapToDouble(i -> times[i])
                .filter(time -> time > from + 1e-4 && time < to - 1e-4);
        double[] kept = DoubleStream.concat(DoubleStream.of(from, Math.max(from, Math.min(to, end()))), inner)
                .sorted()
                .distinct()
                .toArray();
        return of(
                node,
                property,
                step,
                Arrays.stream(kept).map(time -> time - from).toArray(),
                Arrays.stream(kept).mapToObj(time -> valueAt((float) time)).toList());
    }

    public float end() {
        return times[times.length - 1];
    }

    public float[] key(int index) {
        return Arrays.copyOfRange(values, index * property.width(), (index + 1) * property.width());
    }

    /** The first and last keys hold before and after them. */
    float[] valueAt(float seconds) {
        int found = Arrays.binarySearch(times, seconds);
        int before = found >= 0 ? found : -found - 2;
        if (step || found >= 0 || before < 0 || before == times.length - 1) {
            return key(Math.max(before, 0));
        }
        double part = ((double) seconds - times[before]) / ((double) times[before + 1] - times[before]);
        return property == Property.ROTATION
                ? PackedVectors.floats(PackedVectors.unitQuaternion(key(before))
                        .slerp(PackedVectors.unitQuaternion(key(before + 1)), part))
                : PackedVectors.mix(key(before), 1 - part, key(before + 1), part);
    }
}
