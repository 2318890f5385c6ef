package dev.vwip.blat.importer.assimp;

import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.importer.source.UniqueNames;
import dev.vwip.blat.model.BlatLimits;
import dev.vwip.blat.model.Matrices;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.blat.model.SceneGraph.Binding;
import dev.vwip.blat.model.SceneGraph.Joint;
import dev.vwip.blat.model.SceneGraph.Skin;
import dev.vwip.io.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.joml.Matrix4x3dc;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIBone;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIVertexWeight;

/** Turns Assimp's bones, which list their vertices, into skins and vertices that list their joints. */
final class AssimpSkins {
    private final SceneGraph scene;
    private final Function<String, Optional<String>> nodes;
    private final ImportWarnings warnings;
    private final UniqueNames names = new UniqueNames("skin");
    private final Map<List<Joint>, String> known = new HashMap<>();

    AssimpSkins(SceneGraph scene, Function<String, Optional<String>> nodes, ImportWarnings warnings) {
        this.scene = scene;
        this.nodes = nodes;
        this.warnings = warnings;
    }

    /** @param owner the node that draws the mesh, which vertices with no weight follow */
    @Nullable
    Binding bind(AIMesh mesh, String owner) {
        if (mesh.mNumBones() == 0) {
            return null;
        }
        Influences influences = new Influences(mesh.mNumVertices(), Math.min(mesh.mNumBones(), BlatLimits.INFLUENCES));
        for (AIBone bone : AssimpStructs.list(mesh.mBones(), AIBone::create)) {
            nodes.apply(AssimpStructs.text(bone.mName()))
                    .ifPresentOrElse(
                            node -> influences.add(node, bone),
                            () -> warnings.dropped("joints that are not in the scene", 1));
        }
        return influences.width == 0 ? null : influences.finish(owner);
    }

    /** Meshes with the same joints share a skin. */
    private String skin(List<Joint> joints) {
        if (joints.size() > BlatLimits.SKIN_JOINTS) {
            throw new BadInputException("a skin has more than the limit of " + BlatLimits.SKIN_JOINTS + " joints");
        }
        return known.computeIfAbsent(joints, unused -> {
            String name = names.claim("");
            scene.skins().put(name, new Skin(joints));
            return name;
        });
    }

    /** The heaviest influences on each vertex, heaviest first. */
    private final class Influences {
        private final List<Joint> skin = new ArrayList<>();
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

        private int joint(String node, Matrix4x3dc inverseBind) {
            return indices.computeIfAbsent(node, unused -> {
                skin.add(new Joint(node, inverseBind));
                return skin.size() - 1;
            });
        }

        void add(String node, AIBone bone) {
            int joint = joint(node, AssimpStructs.matrix(bone.mOffsetMatrix()));
            for (int i = 0; i < bone.mNumWeights(); i++) {
                AIVertexWeight weight = bone.mWeights().get(i);
                if (weight.mWeight() > 0 && Float.isFinite(weight.mWeight())) {
                    insert(weight.mVertexId() * slots, joint, weight.mWeight());
                }
            }
        }

        private void insert(int row, int joint, float weight) {
            warnings.dropped(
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

        Binding finish(String owner) {
            int[] narrowJoints = new int[vertices * width];
            float[] narrowWeights = new float[vertices * width];
            for (int vertex = 0; vertex < vertices; vertex++) {
                if (weights[vertex * slots] == 0) {
                    set(vertex * slots, 0, joint(owner, Matrices.IDENTITY), 1);
                }
                System.arraycopy(joints, vertex * slots, narrowJoints, vertex * width, width);
                System.arraycopy(weights, vertex * slots, narrowWeights, vertex * width, width);
            }
            return new Binding(skin(skin), width, narrowJoints, narrowWeights);
        }
    }
}
