package dev.vwip.blat.importer.fbx;

import dev.vwip.blat.importer.assimp.AssimpStructs;
import dev.vwip.blat.importer.source.DepthFirst;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.model.Matrices;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.io.text.Excerpt;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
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
    private final ImportWarnings warnings;
    /** The first node of each name, which is the one that a bone follows. */
    private final Map<String, AINode> joints = new HashMap<>();
    /** The first node that draws each skinned mesh. */
    private final Map<Integer, Owner> owners = new TreeMap<>();

    private final Set<String> sharedNames = new HashSet<>();

    private record Owner(AINode node, int namesakes) {}

    FbxSkins(AIScene scene, AINode root, ImportWarnings warnings) {
        this.meshes = AssimpStructs.list(scene.mMeshes(), AIMesh::create);
        this.warnings = warnings;
        findNodes(root);
    }

    /** The names that more than one node has. */
    Set<String> sharedNames() {
        return sharedNames;
    }

    private void findNodes(AINode root) {
        Map<String, Integer> seen = new HashMap<>();
        DepthFirst.walk(root, AssimpStructs::children, node -> {
            if (joints.putIfAbsent(name(node), node) != null) {
                sharedNames.add(name(node));
            }
            own(new Owner(node, seen.merge(name(node), 1, Integer::sum) - 1));
        });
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
                .forEach(node -> warnings.note("animating the node " + Excerpt.quoted(name(node))
                        + " does not move its skinned mesh, which its joints alone place: animate the joints"));
    }

    private Set<Long> jointsAndAncestors() {
        Set<Long> found = new HashSet<>();
        for (int mesh : owners.keySet()) {
            for (AIBone bone : AssimpStructs.list(meshes.get(mesh).mBones(), AIBone::create)) {
                AINode node = joints.get(AssimpStructs.text(bone.mName()));
                while (node != null && found.add(node.address())) {
                    node = node.mParent();
                }
            }
        }
        return found;
    }

    private void mendMesh(AIMesh mesh, Owner owner, FbxClusters clusters) {
        Map<String, List<Matrix4x3dc>> binds = clusters.of(name(owner.node()), owner.namesakes());
        Matrix4x3dc geometric = geometric(owner.node(), clusters);
        for (AIBone bone : AssimpStructs.list(mesh.mBones(), AIBone::create)) {
            String joint = AssimpStructs.text(bone.mName());
            List<Matrix4x3dc> found = binds.getOrDefault(joint, List.of());
            if (found.stream().distinct().count() > 1) {
                warn(mesh, "it has conflicting bind matrices for the joint " + Excerpt.quoted(joint));
            } else if (found.isEmpty() || !usable(found.get(0))) {
                warn(mesh, "it has no usable bind matrix for the joint " + Excerpt.quoted(joint));
            } else {
                mendBone(
                        mesh,
                        bone,
                        found.get(0).mul(geometric, new Matrix4x3d()),
                        geometric(joints.get(joint), clusters));
            }
        }
    }

    /** FBX applies a geometric transform to a model's own vertices, and not to those that follow it as a joint. */
    private void mendBone(AIMesh mesh, AIBone bone, Matrix4x3dc bind, Matrix4x3dc geometricOfJoint) {
        Matrix4x3dc offset = geometricOfJoint.invert(new Matrix4x3d()).mul(bind);
        if (!usable(offset)) {
            warn(
                    mesh,
                    "a geometric scale is zero, in it or in the joint "
                            + Excerpt.quoted(AssimpStructs.text(bone.mName())));
            return;
        }
        noteAnyMove(mesh, AssimpStructs.floats(bone.mOffsetMatrix().address(), 12), Matrices.rows(bind));
        MemoryUtil.memFloatBuffer(bone.mOffsetMatrix().address(), 12).put(Matrices.rows(offset));
    }

    /** The FBX SDK takes no notice of such a move and Maya adds it, so the author may have seen something else. */
    private void noteAnyMove(AIMesh mesh, float[] now, float[] bound) {
        if (PackedVectors.largestDifference(now, bound)
                > FbxMotion.ROUNDING * PackedVectors.length(bound, 0, bound.length)) {
            warnings.note(title(mesh) + " was moved after it was bound: its joints alone place it, as FBX has it,"
                    + " but an editor such as Maya shows the move as well");
        }
    }

    private static boolean usable(Matrix4x3dc matrix) {
        return matrix.determinant() != 0 && Double.isFinite(PackedVectors.length(Matrices.rows(matrix), 0, 12));
    }

    /** Assimp makes a node of each part of a geometric transform, just above the model's own. */
    private static Matrix4x3dc geometric(@Nullable AINode model, FbxClusters clusters) {
        Matrix4x3dc product = Matrices.IDENTITY;
        if (model != null) {
            Set<String> parts = Stream.of("Translation", "Rotation", "Scaling")
                    .map(part -> name(model) + "_$AssimpFbx$_Geometric" + part)
                    .filter(part -> !clusters.hasModel(part))
                    .collect(Collectors.toSet());
            for (AINode node = model.mParent(); node != null && parts.contains(name(node)); node = node.mParent()) {
                product = AssimpStructs.matrix(node.mTransformation()).mul(product, new Matrix4x3d());
            }
        }
        return product;
    }

    private void warn(AIMesh mesh, String cause) {
        warnings.note(title(mesh) + " may be misplaced: " + cause);
    }

    private static String title(AIMesh mesh) {
        return "the mesh " + Excerpt.quoted(AssimpStructs.text(mesh.mName()));
    }

    private static String name(AINode node) {
        return AssimpStructs.text(node.mName());
    }
}
