package dev.vwip.blat;

import static java.util.Objects.requireNonNull;

import dev.vwip.io.BadInputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a scene's nodes are at one moment, and so where its vertices are. */
final class Pose {
    private final Scene scene;
    private final Map<String, Affine> world = new HashMap<>();
    private final Map<String, Placement> skins = new HashMap<>();

    /**
     * One drawing of a mesh, in the model's space.
     *
     * @param normals empty unless they were asked for and the mesh has them; not of unit length
     */
    record Drawn(Scene.Mesh mesh, float[] positions, float[] normals) {}

    /** The matrices that move a mesh: one for each joint of its skin, or just one. */
    private record Placement(List<Affine> points, List<Affine> normals) {
        Placement(List<Affine> points) {
            this(points, points.stream().map(Affine::forNormals).toList());
        }
    }

    private Pose(Scene scene, Map<String, Transform> local) {
        this.scene = scene;
        scene.nodes().keySet().forEach(node -> place(node, local));
        scene.skins()
                .forEach((name, skin) -> skins.put(
                        name,
                        new Placement(skin.joints().stream()
                                .map(joint -> world(joint.node()).times(joint.inverseBind()))
                                .toList())));
    }

    static Pose rest(Scene scene) {
        return of(scene, new Scene.Animation(List.of()), 0);
    }

    static Pose of(Scene scene, Scene.Animation animation, float seconds) {
        Map<String, Transform> local = new HashMap<>();
        scene.nodes().forEach((name, node) -> local.put(name, node.rest()));
        for (Channel channel : animation.channels()) {
            local.computeIfPresent(
                    channel.node(), (name, before) -> before.with(channel.property(), channel.valueAt(seconds)));
        }
        return new Pose(scene, local);
    }

    Affine world(@Nullable String node) {
        return node == null ? Affine.IDENTITY : requireNonNull(world.get(node));
    }

    private void place(String start, Map<String, Transform> local) {
        Deque<String> unplaced = new ArrayDeque<>();
        for (String node = start; node != null && !world.containsKey(node); node = parent(node)) {
            unplaced.push(node);
        }
        unplaced.forEach(node -> world.put(
                node, world(parent(node)).times(requireNonNull(local.get(node)).matrix())));
    }

    private @Nullable String parent(String node) {
        return requireNonNull(scene.nodes().get(node)).parent();
    }

    /** Each drawing is computed as it is consumed, so only one is in memory. */
    Stream<Drawn> drawn(boolean withNormals) {
        List<Map.Entry<Scene.Mesh, Affine>> draws = new ArrayList<>();
        scene.freeMeshes().forEach(mesh -> draws.add(Map.entry(mesh(mesh), Affine.IDENTITY)));
        scene.nodes()
                .forEach((name, node) -> node.draws().forEach(mesh -> draws.add(Map.entry(mesh(mesh), world(name)))));
        if (draws.stream()
                        .mapToLong(draw -> (long) draw.getKey().vertexCount()
                                + draw.getKey().triangleCount())
                        .sum()
                > Limits.DRAWN) {
            throw new BadInputException(
                    "the model draws more than the limit of " + Limits.DRAWN + " vertices and triangles");
        }
        return draws.stream().map(draw -> draw(draw.getKey(), draw.getValue(), withNormals));
    }

    private Scene.Mesh mesh(String name) {
        return requireNonNull(scene.meshes().get(name));
    }

    private Drawn draw(Scene.Mesh mesh, Affine node, boolean withNormals) {
        Scene.Binding binding = mesh.binding();
        Placement placement =
                binding == null ? new Placement(List.of(node)) : requireNonNull(skins.get(binding.skin()));
        return new Drawn(
                mesh,
                move(mesh.positions(), binding, placement.points()),
                move(withNormals ? Vectors.unit(mesh.normals(), 3) : new float[0], binding, placement.normals()));
    }

    private static float[] move(float[] points, Scene.@Nullable Binding binding, List<Affine> matrices) {
        float[] moved = new float[points.length];
        for (int vertex = 0; vertex < points.length / 3; vertex++) {
            if (binding == null) {
                matrices.get(0).addPoint(points, 3 * vertex, 1, moved);
                continue;
            }
            double total = binding.totalWeight(vertex);
            for (int i = vertex * binding.influences(); i < (vertex + 1) * binding.influences(); i++) {
                matrices.get(binding.joints()[i]).addPoint(points, 3 * vertex, binding.weights()[i] / total, moved);
            }
        }
        return moved;
    }
}
