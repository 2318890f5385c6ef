package dev.vwip.blat.importer.assimp;

import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.model.BlatLimits;
import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.SceneGraph.Binding;
import dev.vwip.blat.model.SceneGraph.Mesh;
import dev.vwip.io.BadInputException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIVector3D;

/** Copies the triangles of one of Assimp's meshes, with each distinct vertex once and in the order of first use. */
final class AssimpMesh {
    /** Its numbers, the table that finds equal vertices, and the merged copy. */
    private static final int HEAP_BYTES_PER_VERTEX = 400;

    private final AIMesh source;
    private final ImportWarnings warnings;
    private final int vertices;
    private final int[] corners;

    AssimpMesh(AIMesh source, ImportWarnings warnings) {
        this.source = source;
        this.warnings = warnings;
        this.vertices = source.mNumVertices();
        long most = Math.min(BlatLimits.COUNT, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_VERTEX);
        if (Math.max(vertices, source.mNumFaces()) > most) {
            throw new BadInputException(
                    "a mesh has more than the limit of " + most + " vertices or triangles for this Java heap");
        }
        this.corners = source.mFaces().stream()
                .filter(face -> face.mNumIndices() == 3)
                .flatMapToInt(face -> IntStream.range(0, 3).map(face.mIndices()::get))
                .toArray();
        warnings.dropped("points and lines", source.mNumFaces() - corners.length / 3);
    }

    boolean hasTriangles() {
        return corners.length > 0;
    }

    Mesh convert(String material, @Nullable Binding binding) {
        warnings.dropped("morph targets", source.mNumAnimMeshes());
        warnings.dropped("sets of tangents", source.mTangents() == null ? 0 : 1);
        warnings.dropped("further sets of texture coordinates", further(source.mTextureCoords()));
        warnings.dropped("further sets of colours", further(source.mColors()));
        float[] positions = PackedVectors.requireFinite(
                AssimpStructs.floats(source.mVertices().address(), 3 * vertices), "a mesh");
        return VertexWelder.weld(
                new Mesh(material, positions, normals(positions), texcoords(), colours(), corners, binding));
    }

    private static long further(PointerBuffer sets) {
        return IntStream.range(1, sets.limit()).filter(i -> sets.get(i) != 0).count();
    }

    /** A normal that points nowhere is replaced by its triangle's. */
    private float[] normals(float[] positions) {
        AIVector3D.Buffer given = source.mNormals();
        float[] normals = AssimpStructs.floats(given == null ? 0 : given.address(), 3 * vertices);
        for (int i = 0; i < corners.length && given != null; i++) {
            if (!pointsSomewhere(normals, 3 * corners[i])) {
                int first = i - i % 3;
                float[] face = PackedVectors.floats(
                        PackedVectors.faceNormal(positions, corners[first], corners[first + 1], corners[first + 2]));
                float[] normal = pointsSomewhere(face, 0) ? PackedVectors.unit(face, 3) : new float[] {0, 1, 0};
                System.arraycopy(normal, 0, normals, 3 * corners[i], 3);
                warnings.dropped("normals with no direction, in favour of their triangle's", 1);
            }
        }
        return normals;
    }

    private static boolean pointsSomewhere(float[] vectors, int start) {
        double length = PackedVectors.length(vectors, start, 3);
        return length > 0 && Double.isFinite(length);
    }

    private float[] texcoords() {
        float[] uvw = AssimpStructs.floats(source.mTextureCoords().get(0), 3 * vertices);
        float[] uv = new float[uvw.length / 3 * 2];
        for (int i = 0; i < uv.length; i++) {
            uv[i] = uvw[i / 2 * 3 + i % 2];
        }
        return PackedVectors.requireFinite(uv, "a texture coordinate");
    }

    private float[] colours() {
        float[] colours = PackedVectors.requireFinite(
                AssimpStructs.floats(source.mColors().get(0), 4 * vertices), "a colour");
        for (int i = 0; i < colours.length; i++) {
            float clamped = Math.max(0, Math.min(1, colours[i]));
            warnings.dropped("parts of vertex colours beyond 0 to 1", Math.abs(clamped - colours[i]) > 1e-3 ? 1 : 0);
            colours[i] = clamped;
        }
        return colours;
    }
}
