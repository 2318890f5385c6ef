package dev.vwip.blat.importer.assimp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.blat.model.Matrices;
import dev.vwip.blat.model.PackedVectors;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3dc;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIMatrix4x4;
import org.lwjgl.assimp.AIMetaData;
import org.lwjgl.assimp.AIMetaDataEntry;
import org.lwjgl.assimp.AINode;
import org.lwjgl.assimp.AIQuaternion;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.AIVector3D;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Struct;
import org.lwjgl.system.StructBuffer;

/** Copies Assimp's structures out of native memory. */
public final class AssimpStructs {
    private AssimpStructs() {}

    public static <T> List<T> list(@Nullable PointerBuffer pointers, LongFunction<T> struct) {
        return pointers == null
                ? List.of()
                : IntStream.range(0, pointers.limit())
                        .mapToObj(i -> struct.apply(pointers.get(i)))
                        .toList();
    }

    public static List<AINode> children(AINode node) {
        return list(node.mChildren(), AINode::create);
    }

    public static String text(AIString string) {
        return text(string.data());
    }

    static String text(ByteBuffer bytes) {
        return UTF_8.decode(bytes).toString();
    }

    public static Optional<AIMetaDataEntry> metadata(AIScene scene, String key) {
        AIMetaData metadata = scene.mMetaData();
        for (int i = 0; metadata != null && i < metadata.mNumProperties(); i++) {
            if (text(metadata.mKeys().get(i)).equals(key)) {
                return Optional.of(metadata.mValues().get(i));
            }
        }
        return Optional.empty();
    }

    /** Assimp has null for an empty array. */
    public static <T extends Struct<T>> Stream<T> stream(@Nullable StructBuffer<T, ?> structs) {
        return structs == null ? Stream.empty() : structs.stream();
    }

    public static float[] floats(AIVector3D vector) {
        return new float[] {vector.x(), vector.y(), vector.z()};
    }

    public static float[] floats(AIQuaternion turn) {
        return new float[] {turn.x(), turn.y(), turn.z(), turn.w()};
    }

    /** None at address 0. */
    public static float[] floats(long address, int count) {
        float[] values = new float[address == 0 ? 0 : count];
        if (values.length > 0) {
            MemoryUtil.memFloatBuffer(address, count).get(values);
        }
        return values;
    }

    public static Matrix4x3dc matrix(AIMatrix4x4 matrix) {
        return Matrices.ofRows(PackedVectors.requireFinite(floats(matrix.address(), 12), "a transform"));
    }
}
