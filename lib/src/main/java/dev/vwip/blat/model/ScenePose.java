package dev.vwip.blat.model;

import static java.util.Objects.requireNonNull;

import dev.vwip.blat.model.SceneGraph.Animation;
import dev.vwip.blat.model.SceneGraph.Binding;
import dev.vwip.blat.model.SceneGraph.Mesh;
import dev.vwip.io.BadInputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Where a scene's nodes are at one moment, and so where its vertices are. */
public final class ScenePose {
    private final SceneGraph scene;
    private final Map<String, Matrix4x3dc> world = new HashMap<>();
    private final Map<String, Placement> skins = new HashMap<>();

    /**
     * One drawing of a mesh, in the model's space.
     *
     * @param normals empty unless they were asked for and the mesh has them; not of unit length
     */
    public record Drawn(Mesh mesh, float[] positions, float[] normals) {}

    /** The matrices that move a mesh: one for each joint of its skin, or just one. */
    private record Placement(List<Matrix4x3dc> points, List<Matrix4x3dc> normals) {
        Placement(List<Matrix4x3dc> points) {
            this(points, points.stream().map(Placement::forNormals).toList());
        }

        /** Keeps normals at right angles to a surface that the matrix moves. It keeps volumes. */
        private static Matrix4x3dc forNormals(Matrix4x3dc matrix) {
            double determinant = matrix.determinant();
            double factor = determinant == 0 ? 1 : Math.signum(determinant) / Math.pow(Math.abs(determinant), 2.0 / 3);
            return new Matrix4x3d(matrix.cofactor3x3(new Matrix3d()).scale(factor));
        }
    }

    private ScenePose(SceneGraph scene, Map<String, Transform> local) {
        this.scene = scene;
        scene.nodes().keySet().forEach(node -> place(node, local));
        scene.skins()
                .forEach((name, skin) -> skins.put(
                        name,
                        new Placement(skin.joints().stream()
                                .<Matrix4x3dc>map(
                                        joint -> world(joint.node()).mul(joint.inverseBind(), new Matrix4x3d()))
                                .toList())));
    }

    public static ScenePose rest(SceneGraph scene) {
        return of(scene, new Animation(List.of()), 0);
    }

    public static ScenePose of(SceneGraph scene, Animation animation, float seconds) {
        Map<String, Transform> local = new HashMap<>();
        scene.nodes().forEach((name, node) -> local.put(name, node.rest()));
        for (Channel channel : animation.channels()) {
            local.computeIfPresent(
                    channel.node(), (name, before) -> before.with(channel.property(), channel.valueAt(seconds)));
        }
        return new ScenePose(scene, local);
    }

    Matrix4x3dc world(@Nullable String node) {
        return node == null ? Matrices.IDENTITY : requireNonNull(world.get(node));
    }

    private void place(String start, Map<String, Transform> local) {
        Deque<String> unplaced = new ArrayDeque<>();
        for (String node = start; node != null && !world.containsKey(node); node = parent(node)) {
            unplaced.push(node);
        }
        unplaced.forEach(node -> world.put(
                node, world(parent(node)).mul(requireNonNull(local.get(node)).matrix(), new Matrix4x3d())));
    }

    private @Nullable String parent(String node) {
        return requireNonNull(scene.nodes().get(node)).parent();
    }

    /** Each drawing is computed as it is consumed, so only one is in memory. */
    public Stream<Drawn> drawn(boolean withNormals) {
        List<Map.Entry<Mesh, Matrix4x3dc>> draws = new ArrayList<>();
        scene.freeMeshes().forEach(mesh -> draws.add(Map.entry(mesh(mesh), Matrices.IDENTITY)));
        scene.nodes()
                .forEach((name, node) -> node.draws().forEach(mesh -> draws.add(Map.entry(mesh(mesh), world(name)))));
        if (draws.stream()
                        .mapToLong(draw -> (long) draw.getKey().vertexCount()
                                + draw.getKey().triangleCount())
                        .sum()
                > BlatLimits.DRAWN) {
            throw new BadInputException(
                    "the model draws more than the limit of " + BlatLimits.DRAWN + " vertices and triangles");
        }
        return draws.stream().map(draw -> draw(draw.getKey(), draw.getValue(), withNormals));
    }

    private Mesh mesh(String name) {
        return requireNonNull(scene.meshes().get(name));
    }

    private Drawn draw(Mesh mesh, Matrix4x3dc node, boolean withNormals) {
        Binding binding = mesh.binding();
        Placement placement =
                binding == null ? new Placement(List.of(node)) : requireNonNull(skins.get(binding.skin()));
        return new Drawn(
                mesh,
                move(mesh.positions(), binding, placement.points()),
                move(withNormals ? PackedVectors.unit(mesh.normals(), 3) : new float[0], binding, placement.normals()));
    }

    private static float[] move(float[] points, @Nullable Binding binding, List<Matrix4x3dc> matrices) {
        if (binding == null) {
            return PackedVectors.transformed(matrices.get(0), points);
        }
        return PackedVectors.points(points.length / 3, vertex -> {
            Vector3d sum = new Vector3d();
            for (int i = vertex * binding.influences(); i < (vertex + 1) * binding.influences(); i++) {
                Matrix4x3dc joint = matrices.get(binding.joints()[i]);
                sum.fma(binding.weights()[i], joint.transformPosition(PackedVectors.vector(points, vertex)));
            }
            return sum.div(binding.totalWeight(vertex));
        });
    }
}
