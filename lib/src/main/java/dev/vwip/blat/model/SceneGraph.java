package dev.vwip.blat.model;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4x3dc;
import org.jspecify.annotations.Nullable;

/**
 * The content of a valid BLAT document. Each map is keyed by name, in the document's order; every name that a part
 * refers to is present, and the nodes form no cycle.
 */
public record SceneGraph(
        Map<String, Material> materials,
        Map<String, Node> nodes,
        Map<String, Skin> skins,
        Map<String, Mesh> meshes,
        Map<String, Animation> animations) {
    public static SceneGraph empty() {
        return new SceneGraph(
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>(),
                new LinkedHashMap<>());
    }

    /** The meshes that no node draws, which are drawn once in the model's own space. Skinned ones are among them. */
    public List<String> freeMeshes() {
        Set<String> free = new LinkedHashSet<>(meshes.keySet());
        nodes.values().forEach(node -> node.draws().forEach(free::remove));
        return List.copyOf(free);
    }

    public Material materialOf(Mesh mesh) {
        return mesh.material() == null ? Material.PLAIN : requireNonNull(materials.get(mesh.material()));
    }

    public record Material(float[] colour, @Nullable String texture, boolean doubleSided) {
        public static final Material PLAIN = new Material(new float[] {1, 1, 1, 1}, null, false);
    }

    public record Node(@Nullable String parent, Transform rest, List<String> draws) {}

    public record Skin(List<Joint> joints) {}

    public record Joint(String node, Matrix4x3dc inverseBind) {}

    /** An array that the mesh does not have is empty. */
    public record Mesh(
            @Nullable String material,
            float[] positions,
            float[] normals,
            float[] texcoords,
            float[] colours,
            int[] triangles,
            @Nullable Binding binding) {
        public int vertexCount() {
            return positions.length / 3;
        }

        public int triangleCount() {
            return triangles.length / 3;
        }
    }

    /** Ties each vertex to {@code influences} joints of a skin. */
    public record Binding(String skin, int influences, int[] joints, float[] weights) {
        double totalWeight(int vertex) {
            double total = 0;
            for (int i = vertex * influences; i < (vertex + 1) * influences; i++) {
                total += weights[i];
            }
            return total;
        }

        /** A copy in which each vertex's weights sum to 1. */
        public float[] normalisedWeights() {
            float[] shares = new float[weights.length];
            for (int i = 0; i < shares.length; i++) {
                shares[i] = (float) (weights[i] / totalWeight(i / influences));
            }
            return shares;
        }
    }

    public record Animation(List<Channel> channels) {
        public float seconds() {
            return (float) channels.stream().mapToDouble(Channel::end).max().orElse(0);
        }
    }
}
