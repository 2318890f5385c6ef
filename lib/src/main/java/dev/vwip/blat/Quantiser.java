package dev.vwip.blat;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rounds the numbers of vertices, and measures what that changed. */
final class Quantiser {
    private final double scale;

    Quantiser(int decimals) {
        this.scale = Math.pow(10, decimals);
    }

    Model.Quantised apply(Scene before) {
        Map<String, Scene.Mesh> meshes = new LinkedHashMap<>();
        before.meshes().forEach((name, mesh) -> meshes.put(name, round(mesh)));
        Scene after = new Scene(before.materials(), before.nodes(), before.skins(), meshes, before.animations());
        return new Model.Quantised(
                new Model(after),
                worst(positions(before), positions(after), Quantiser::largestDistance),
                Math.toDegrees(2
                        * Math.asin(Math.min(
                                1,
                                worst(
                                                before,
                                                after,
                                                mesh -> Vectors.unit(mesh.normals(), 3),
                                                Quantiser::largestDistance)
                                        / 2))),
                worst(before, after, Scene.Mesh::texcoords, Vectors::largestDifference),
                worst(before, after, Scene.Mesh::colours, Vectors::largestDifference),
                worst(
                        before,
                        after,
                        mesh -> mesh.binding() == null
                                ? new float[0]
                                : mesh.binding().normalisedWeights(),
                        Vectors::largestDifference));
    }

    /** One decimal place leaves something of a unit normal, and of the largest of 16 weights that sum to 1. */
    private Scene.Mesh round(Scene.Mesh mesh) {
        Scene.Binding binding = mesh.binding();
        return new Scene.Mesh(
                mesh.material(),
                round(mesh.positions()),
                round(Vectors.unit(mesh.normals(), 3)),
                round(mesh.texcoords()),
                round(mesh.colours()),
                mesh.triangles(),
                binding == null
                        ? null
                        : new Scene.Binding(
                                binding.skin(),
                                binding.influences(),
                                binding.joints(),
                                round(binding.normalisedWeights())));
    }

    private float[] round(float[] values) {
        float[] rounded = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            rounded[i] = (float) (Math.rint(values[i] * scale) / scale);
        }
        return rounded;
    }

    private interface Measure {
        double between(float[] a, float[] b);
    }

    private static Stream<float[]> positions(Scene scene) {
        return Pose.rest(scene).drawn(false).map(Pose.Drawn::positions);
    }

    private static double worst(Scene before, Scene after, Function<Scene.Mesh, float[]> part, Measure measure) {
        return worst(
                before.meshes().values().stream().map(part),
                after.meshes().values().stream().map(part),
                measure);
    }

    private static double worst(Stream<float[]> before, Stream<float[]> after, Measure measure) {
        Iterator<float[]> others = after.iterator();
        return before.mapToDouble(values -> measure.between(values, others.next()))
                .max()
                .orElse(0);
    }

    private static double largestDistance(float[] a, float[] b) {
        float[] change = Vectors.mix(a, 1, b, -1);
        return IntStream.range(0, a.length / 3)
                .mapToDouble(i -> Vectors.length(change, 3 * i, 3))
                .max()
                .orElse(0);
    }
}
