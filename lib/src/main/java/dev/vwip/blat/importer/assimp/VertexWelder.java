package dev.vwip.blat.importer.assimp;

import dev.vwip.blat.model.SceneGraph.Binding;
import dev.vwip.blat.model.SceneGraph.Mesh;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Merges vertices that are equal in every number. Assimp's own step for this also merges ones that are merely close,
 * or that differ only in their weights.
 */
final class VertexWelder {
    private final Mesh mesh;
    private final List<float[]> attributes;
    private final int[] joints;

    private VertexWelder(Mesh mesh) {
        Binding binding = mesh.binding();
        this.mesh = mesh;
        this.attributes = List.of(
                mesh.positions(),
                mesh.normals(),
                mesh.texcoords(),
                mesh.colours(),
                binding == null ? new float[0] : binding.weights());
        this.joints = binding == null ? new int[0] : binding.joints();
    }

    static Mesh weld(Mesh mesh) {
        return new VertexWelder(mesh).weld();
    }

    private Mesh weld() {
        Map<FloatBuffer, Integer> distinct = new HashMap<>();
        IntList firsts = new IntArrayList();
        int[] triangles = new int[mesh.triangles().length];
        for (int i = 0; i < triangles.length; i++) {
            int vertex = mesh.triangles()[i];
            triangles[i] = distinct.computeIfAbsent(row(vertex), row -> {
                firsts.add(vertex);
                return distinct.size();
            });
        }
        return keep(firsts.toIntArray(), triangles);
    }

    /** Adding zero turns -0 into 0. */
    private FloatBuffer row(int vertex) {
        FloatBuffer row = FloatBuffer.allocate(
                attributes.stream().mapToInt(values -> width(values.length)).sum() + width(joints.length));
        for (float[] values : attributes) {
            for (int width = width(values.length), i = 0; i < width; i++) {
                row.put(values[vertex * width + i] + 0f);
            }
        }
        for (int width = width(joints.length), i = 0; i < width; i++) {
            row.put((float) joints[vertex * width + i]);
        }
        return row.flip();
    }

    private int width(int numbers) {
        return numbers / mesh.vertexCount();
    }

    private Mesh keep(int[] vertices, int[] triangles) {
        Binding binding = mesh.binding();
        int width = width(joints.length);
        int[] keptJoints = IntStream.range(0, vertices.length * width)
                .map(i -> joints[vertices[i / width] * width + i % width])
                .toArray();
        return new Mesh(
                mesh.material(),
                pick(mesh.positions(), vertices),
                pick(mesh.normals(), vertices),
                pick(mesh.texcoords(), vertices),
                pick(mesh.colours(), vertices),
                triangles,
                binding == null
                        ? null
                        : new Binding(binding.skin(), width, keptJoints, pick(binding.weights(), vertices)));
    }

    private float[] pick(float[] values, int[] vertices) {
        int width = width(values.length);
        float[] picked = new float[vertices.length * width];
        for (int i = 0; i < vertices.length; i++) {
            System.arraycopy(values, vertices[i] * width, picked, i * width, width);
        }
        return picked;
    }
}
