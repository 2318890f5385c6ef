package dev.vwip.blat.importer.fbx;

import static java.util.Objects.requireNonNull;

import dev.vwip.blat.importer.assimp.AssimpStructs;
import dev.vwip.blat.model.Matrices;
import dev.vwip.blat.model.PackedVectors;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AINodeAnim;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIVectorKey;
import org.lwjgl.system.MemoryUtil;

/** The keys of an FBX model in all clips. Assimp spreads a model that has pivots over nodes above the model's own. */
final class FbxMotion {
    /** Numbers that differ by less than this part of their size are the same. */
    static final double ROUNDING = 1e-4;

    private static final String GEOMETRIC = "_$AssimpFbx$_Geometric";

    private final Map<String, List<AINodeAnim>> channels = new HashMap<>();
    private final Set<String> sharedNames;

    FbxMotion(AIScene scene, Set<String> sharedNames) {
        this.sharedNames = sharedNames;
        for (AIAnimation clip : AssimpStructs.list(scene.mAnimations(), AIAnimation::create)) {
            for (AINodeAnim channel : AssimpStructs.list(clip.mChannels(), AINodeAnim::create)) {
                channels.computeIfAbsent(AssimpStructs.text(channel.mNodeName()), key -> new ArrayList<>())
                        .add(channel);
            }
        }
    }

    /** The nodes that Assimp adds have no metadata. */
    static boolean isModel(AINode node) {
        return node.mParent() != null && node.mMetadata() != null;
    }

    /** The channels of the other parts have a scale of 1, whatever the model's is. */
    Stream<float[]> scaleKeys(AINode model) {
        String name = AssimpStructs.text(model.mName());
        return Stream.of(name, name + "_$AssimpFbx$_Scaling")
                .flatMap(part -> channels.getOrDefault(part, List.of()).stream())
                .flatMap(channel -> vectors(channel.mScalingKeys()));
    }

    /**
     * Shrinks a model about its origin, at rest and in every clip.
     *
     * @return false, with nothing changed, if a geometric transform hides the origin or its keys may be a namesake's
     */
    boolean shrink(AINode model, float divisor) {
        String name = AssimpStructs.text(model.mName());
        String above = AssimpStructs.text(requireNonNull(model.mParent()).mName());
        if (above.startsWith(name + GEOMETRIC) || (sharedNames.contains(name) && channels.containsKey(name))) {
            return false;
        }
        FloatBuffer rows = MemoryUtil.memFloatBuffer(model.mTransformation().address(), 12);
        IntStream.range(0, 12).filter(i -> i % 4 < 3).forEach(i -> rows.put(i, rows.get(i) / divisor));
        channels.getOrDefault(name, List.of()).stream()
                .flatMap(channel -> AssimpStructs.stream(channel.mScalingKeys()))
                .map(AIVectorKey::mValue)
                .forEach(scale -> scale.set(scale.x() / divisor, scale.y() / divisor, scale.z() / divisor));
        return true;
    }

    /** Each part of the model's rotation, at rest and at each key. The columns may be scaled. */
    Stream<Matrix4x3dc> turns(AINode model) {
        return Stream.concat(
                parts(model).map(part -> AssimpStructs.matrix(part.mTransformation())),
                channels(model).flatMap(FbxMotion::rotations));
    }

    /** Exporters write keys for what stands still too, so only keys that differ count. */
    boolean moves(AINode model) {
        return channels(model)
                .anyMatch(channel -> varies(vectors(channel.mPositionKeys()))
                        || varies(vectors(channel.mScalingKeys()))
                        || varies(rotations(channel).map(Matrices::rows)));
    }

    private static boolean varies(Stream<float[]> keys) {
        List<float[]> all = keys.toList();
        return all.stream()
                .anyMatch(key -> PackedVectors.largestDifference(key, all.get(0))
                        > ROUNDING * Math.max(1, PackedVectors.length(key, 0, key.length)));
    }

    private Stream<AINodeAnim> channels(AINode model) {
        return parts(model)
                .flatMap(part -> channels.getOrDefault(AssimpStructs.text(part.mName()), List.of()).stream());
    }

    /** A geometric transform is left out, since children do not inherit it. */
    private static Stream<AINode> parts(AINode model) {
        List<AINode> parts = new ArrayList<>(List.of(model));
        for (AINode node = model.mParent();
                node != null && node.mParent() != null && !isModel(node);
                node = node.mParent()) {
            if (!AssimpStructs.text(node.mName()).contains(GEOMETRIC)) {
                parts.add(node);
            }
        }
        return parts.stream();
    }

    private static Stream<float[]> vectors(AIVectorKey.@Nullable Buffer keys) {
        return AssimpStructs.stream(keys).map(key -> AssimpStructs.floats(key.mValue()));
    }

    private static Stream<Matrix4x3dc> rotations(AINodeAnim channel) {
        return AssimpStructs.stream(channel.mRotationKeys())
                .map(key ->
                        new Matrix4x3d().rotation(PackedVectors.unitQuaternion(AssimpStructs.floats(key.mValue()))));
    }
}
