package dev.vwip.blat;

import dev.vwip.io.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIBone;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIVertexWeight;

/** Turns Assimp's bones, which list their vertices, into skins and vertices that list their joints. */
final class AssimpSkins {
    private final Scene scene;
    private final Function<String, Optional<String>> nodes;
    private final Losses losses;
    private final Names names = new Names("skin");
    private final Map<List<String>, String> known = new HashMap<>();

    AssimpSkins(Scene scene, Function<String, Optional<String>> nodes, Losses losses) {
        this.scene = scene;
        this.nodes = nodes;
        this.losses = losses;
    }

    /** @param owner the node that draws the mesh, which vertices with no weight follow */
    Scene.@Nullable Binding bind(AIMesh mesh, String owner) {
        if (mesh.mNumBones() == 0) {
            return null;
        }
        Influences influences = new Influences(mesh.mNumVertices(), Math.min(mesh.mNumBones(), Limits.INFLUENCES));
        for (AIBone bone : Native.list(mesh.mBones(), AIBone::create)) {
            nodes.apply(Native.text(bone.mName()))
                    .ifPresentOrElse(
                            node -> influences.add(node, bone),
                            () -> losses.dropped("joints that are not in the scene", 1));
        }
        return influences.width == 0 ? null : influences.finish(owner);
    }

    /** Meshes with the same joints share a skin. */
    private String skin(List<Scene.Joint> joints) {
        if (joints.size() > Limits.SKIN_JOINTS) {
            throw new BadInputException("a skin has more than the limit of " + Limits.SKIN_JOINTS + " joints");
        }
        List<String> key = joints.stream()
                .map(joint -> joint.node() + Arrays.toString(joint.inverseBind().rows()))
                .toList();
        return known.computeIfAbsent(key, unused -> {
            String name = names.claim("");
            scene.skins().put(name, new Scene.Skin(joints));
            return name;
        });
    }

    /** The heaviest influences on each vertex, heaviest first. */
    private final class Influences {
        private final List<Scene.Joint> skin = new ArrayList<>();
        private final Map<String, Integer> indices = new HashMap<>();
        private final int vertices;
        private final int slots;
        private final int[] joints;
        private final float[] weights;
        private int width;

        Influences(int vertices, int slots) {
            this.slots = slots;
            this.vertices = vertices;
            this.joints = new int[vertices * slots];
            this.weights = new float[vertices * slots];
        }

        private int joint(String node, Affine inverseBind) {
            return indices.computeIfAbsent(node, unused -> {
                skin.add(new Scene.Joint(node, inverseBind));
                return skin.size() - 1;
            });
        }

        void add(String node, AIBone bone) {
            int joint = joint(node, Native.matrix(bone.mOffsetMatrix()));
            for (int i = 0; i < bone.mNumWeights(); i++) {
                AIVertexWeight weight = bone.mWeights().get(i);
                if (weight.mWeight() > 0 && Float.isFinite(weight.mWeight())) {
                    insert(weight.mVertexId() * slots, joint, weight.mWeight());
                }
            }
        }

        private void insert(int row, int joint, float weight) {
            losses.dropped(
                    "influences beyond the " + slots + " heaviest on a vertex", weights[row + slots - 1] > 0 ? 1 : 0);
            int slot = slots;
            for (; slot > 0 && weights[row + slot - 1] < weight; slot--) {
                if (slot < slots) {
                    set(row, slot, joints[row + slot - 1], weights[row + slot - 1]);
                }
            }
            if (slot < slots) {
                set(row, slot, joint, weight);
            }
        }

        private void set(int row, int slot, int joint, float weight) {
            joints[row + slot] = joint;
            weights[row + slot] = weight;
            width = weight > 0 ? Math.max(width, slot + 1) : width;
        }

        Scene.Binding finish(String owner) {
            int[] narrowJoints = new int[vertices * width];
            float[] narrowWeights = new float[vertices * width];
            for (int vertex = 0; vertex < vertices; vertex++) {
                if (weights[vertex * slots] == 0) {
                    set(vertex * slots, 0, joint(owner, Affine.IDENTITY), 1);
                }
                System.arraycopy(joints, vertex * slots, narrowJoints, vertex * width, width);
                System.arraycopy(weights, vertex * slots, narrowWeights, vertex * width, width);
            }
            return new Scene.Binding(skin(skin), width, narrowJoints, narrowWeights);
        }
    }
}
