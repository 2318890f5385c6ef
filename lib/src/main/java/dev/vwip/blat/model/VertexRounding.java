package dev.vwip.blat.model;

import dev.vwip.blat.model.SceneGraph.Binding;
import dev.vwip.blat.model.SceneGraph.Mesh;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rounds the numbers of vertices, and measures the largest change that this made to each kind. */
public final class VertexRounding {
    private final double scale;
    private final SceneGraph before;
    private final SceneGraph after;

    public VertexRounding(SceneGraph before, int decimals) {
        this.scale = Math.pow(10, decimals);
        this.before = before;
        Map<String, Mesh> meshes = new LinkedHashMap<>();
        before.meshes().forEach((name, mesh) -> meshes.put(name, round(mesh)));
        this.after = new SceneGraph(before.materials(), before.nodes(), before.skins(), meshes, before.animations());
    }

    public SceneGraph rounded() {
        return after;
    }

    /** How far a vertex moved, in the rest pose. */
    public double positionMetres() {
        return worst(
                scene -> ScenePose.rest(scene).drawn(false).map(ScenePose.Drawn::positions),
                VertexRounding::largestDistance);
    }

    public double normalDegrees() {
        double chord = worst(ofMeshes(mesh -> PackedVectors.unit(mesh.normals(), 3)), VertexRounding::largestDistance);
        return Math.toDegrees(2 * Math.asin(Math.min(1, chord / 2)));
    }

    /** The largest change to any one number in a part of a mesh. */
    public double change(Function<Mesh, float[]> part) {
        return worst(ofMeshes(part), PackedVectors::largestDifference);
    }

    /** One decimal place leaves something of a unit normal, and of the largest of 16 weights that sum to 1. */
    private Mesh round(Mesh mesh) {
        Binding binding = mesh.binding();
        return new Mesh(
                mesh.material(),
                round(mesh.positions()),
                round(PackedVectors.unit(mesh.normals(), 3)),
                round(mesh.texcoords()),
                round(mesh.colours()),
                mesh.triangles(),
                binding == null
                        ? null
                        : new Binding(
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

    private static Function<SceneGraph, Stream<float[]>> ofMeshes(Function<Mesh, float[]> part) {
        return scene -> scene.meshes().values().stream().map(part);
    }

    private double worst(Function<SceneGraph, Stream<float[]>> parts, ToDoubleBiFunction<float[], float[]> measure) {
        Iterator<float[]> rounded = parts.apply(after).iterator();
        return parts.apply(before)
                .mapToDouble(exact -> measure.applyAsDouble(exact, rounded.next()))
                .max()
                .orElse(0);
    }

    private static double largestDistance(float[] a, float[] b) {
        float[] change = PackedVectors.mix(a, 1, b, -1);
        return IntStream.range(0, a.length / 3)
                .mapToDouble(i -> PackedVectors.length(change, 3 * i, 3))
                .max()
                .orElse(0);
    }
}
