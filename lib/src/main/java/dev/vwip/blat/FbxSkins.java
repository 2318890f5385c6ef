package dev.vwip.blat;

import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIBone;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.system.MemoryUtil;

/**
 * Corrects the offset matrices of the bones that Assimp read from FBX. Assimp works them out from where the mesh's node
 * is now, which is right only if it has not moved since it was bound, and it does not pass on the file's own matrices.
 */
final class FbxSkins {
    private final List<AIMesh> meshes;
    private final Losses losses;
    /** The first node of each name, which is the one that a bone follows. */
    private final Map<String, AINode> joints = new HashMap<>();
    /** The first node that draws each skinned mesh. */
    private final Map<Integer, Owner> owners = new TreeMap<>();

    private final Set<String> sharedNames = new HashSet<>();

    private record Owner(AINode node, int namesakes) {}

    FbxSkins(AIScene scene, AINode root, Losses losses) {
        this.meshes = Native.list(scene.mMeshes(), AIMesh::create);
        this.losses = losses;
        findNodes(root);
    }

    /** The names that more than one node has. */
    Set<String> sharedNames() {
        return sharedNames;
    }

    private void findNodes(AINode root) {
        Map<String, Integer> seen = new HashMap<>();
        Deque<AINode> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            AINode node = pending.pop();
            if (joints.putIfAbsent(name(node), node) != null) {
                sharedNames.add(name(node));
            }
            own(new Owner(node, seen.merge(name(node), 1, Integer::sum) - 1));
            List<AINode> children = Native.list(node.mChildren(), AINode::create);
            for (int i = children.size() - 1; i >= 0; i--) {
                pending.push(children.get(i));
            }
        }
    }

    private void own(Owner owner) {
        IntBuffer drawn = owner.node().mMeshes();
        while (drawn != null && drawn.hasRemaining()) {
            int mesh = drawn.get();
            if (meshes.get(mesh).mNumBones() > 0) {
                owners.putIfAbsent(mesh, owner);
            }
        }
    }

    /** Changes the scene, and warns of each skin that is left as Assimp placed it. */
    void mend(FbxClusters clusters) {
        owners.forEach((mesh, owner) -> mendMesh(meshes.get(mesh), owner, clusters));
    }

    void warnOfAll(String cause) {
        owners.keySet().forEach(mesh -> warn(meshes.get(mesh), cause));
    }

    /** A node that is a joint, or has one below it, does move a skin. */
    void noteIdleAnimation(FbxMotion motion) {
        Set<Long> settled = jointsAndAncestors();
        owners.values().stream()
                .map(Owner::node)
                .filter(node -> settled.add(node.address()) && motion.moves(node))
                .forEach(node -> losses.note("animating the node " + Findings.quote(name(node))
                        + " does not move its skinned mesh, which its joints alone place: animate the joints"));
    }

    private Set<Long> jointsAndAncestors() {
        Set<Long> found = new HashSet<>();
        for (int mesh : owners.keySet()) {
            for (AIBone bone : Native.list(meshes.get(mesh).mBones(), AIBone::create)) {
                AINode node = joints.get(Native.text(bone.mName()));
                while (node != null && found.add(node.address())) {
                    node = node.mParent();
                }
            }
        }
        return found;
    }

    private void mendMesh(AIMesh mesh, Owner owner, FbxClusters clusters) {
        Map<String, List<Affine>> binds = clusters.of(name(owner.node()), owner.namesakes());
        Affine geometric = geometric(owner.node(), clusters);
        for (AIBone bone : Native.list(mesh.mBones(), AIBone::create)) {
            String joint = Native.text(bone.mName());
            List<Affine> found = binds.getOrDefault(joint, List.of());
            if (found.stream()
                    .anyMatch(other -> !Arrays.equals(other.rows(), found.get(0).rows()))) {
                warn(mesh, "it has conflicting bind matrices for the joint " + Findings.quote(joint));
            } else if (found.isEmpty() || !usable(found.get(0))) {
                warn(mesh, "it has no usable bind matrix for the joint " + Findings.quote(joint));
            } else {
                mendBone(mesh, bone, found.get(0).times(geometric), geometric(joints.get(joint), clusters));
            }
        }
    }

    /** FBX applies a geometric transform to a model's own vertices, and not to those that follow it as a joint. */
    private void mendBone(AIMesh mesh, AIBone bone, Affine bind, Affine geometricOfJoint) {
        Affine offset = geometricOfJoint.inverse().times(bind);
        if (!usable(offset)) {
            warn(mesh, "a geometric scale is zero, in it or in the joint " + Findings.quote(Native.text(bone.mName())));
            return;
        }
        noteAnyMove(mesh, Native.floats(bone.mOffsetMatrix().address(), 12), Vectors.floats(bind.rows()));
        MemoryUtil.memFloatBuffer(bone.mOffsetMatrix().address(), 12).put(Vectors.floats(offset.rows()));
    }

    /** The FBX SDK takes no notice of such a move and Maya adds it, so the author may have seen something else. */
    private void noteAnyMove(AIMesh mesh, float[] now, float[] bound) {
        if (Vectors.largestDifference(now, bound) > FbxMotion.ROUNDING * Vectors.length(bound, 0, bound.length)) {
            losses.note(title(mesh) + " was moved after it was bound: its joints alone place it, as FBX has it,"
                    + " but an editor such as Maya shows the move as well");
        }
    }

    private static boolean usable(Affine matrix) {
        return matrix.determinant() != 0 && Double.isFinite(Vectors.length(Vectors.floats(matrix.rows()), 0, 12));
    }

    /** Assimp makes a node of each part of a geometric transform, just above the model's own. */
    private static Affine geometric(@Nullable AINode model, FbxClusters clusters) {
        Affine product = Affine.IDENTITY;
        if (model != null) {
            Set<String> parts = Stream.of("Translation", "Rotation", "Scaling")
                    .map(part -> name(model) + "_$AssimpFbx$_Geometric" + part)
                    .filter(part -> !clusters.hasModel(part))
                    .collect(Collectors.toSet());
            for (AINode node = model.mParent(); node != null && parts.contains(name(node)); node = node.mParent()) {
                product = Native.matrix(node.mTransformation()).times(product);
            }
        }
        return product;
    }

    private void warn(AIMesh mesh, String cause) {
        losses.note(title(mesh) + " may be misplaced: " + cause);
    }

    private static String title(AIMesh mesh) {
        return "the mesh " + Findings.quote(Native.text(mesh.mName()));
    }

    private static String name(AINode node) {
        return Native.text(node.mName());
    }
}
