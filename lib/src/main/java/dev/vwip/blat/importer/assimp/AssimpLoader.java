package dev.vwip.blat.importer.assimp;

import static java.util.Objects.requireNonNull;

import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.importer.source.SourceRepair;
import dev.vwip.io.BadInputException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AILogStream;
import org.lwjgl.assimp.AILogStreamCallback;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIPropertyStore;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** Has Assimp read one model, and passes on its warnings. The caller releases the scene. */
public final class AssimpLoader {
    private static final int STEPS =
            Assimp.aiProcess_Triangulate | Assimp.aiProcess_ValidateDataStructure | Assimp.aiProcess_TransformUVCoords;
    private static final Pattern WARNING = Pattern.compile("(?s)(?:Warn|Error), +T\\d+: (.*)");

    private final ImportWarnings warnings;

    /** One of Assimp's ways to import. It gives null if it fails. */
    private interface ImportCall {
        @Nullable
        AIScene run(int steps, AIPropertyStore properties);
    }

    public AssimpLoader(ImportWarnings warnings) {
        this.warnings = warnings;
    }

    public AIScene load(Path file, String extension) {
        return run(
                extension,
                (steps, properties) -> Assimp.aiImportFileExWithProperties(file.toString(), steps, null, properties));
    }

    public AIScene load(byte[] content, String extension) {
        ByteBuffer copy = MemoryUtil.memAlloc(content.length).put(content).flip();
        try {
            return load(copy, extension);
        } finally {
            MemoryUtil.memFree(copy);
        }
    }

    public AIScene load(ByteBuffer direct, String extension) {
        try {
            return run(
                    extension,
                    (steps, properties) ->
                            Assimp.aiImportFileFromMemoryWithProperties(direct, steps, extension, properties));
        } finally {
            // Assimp has only the address, and a file is unmapped once its buffer is collected.
            Reference.reachabilityFence(direct);
        }
    }

    private AIScene run(String extension, ImportCall call) {
        AIPropertyStore properties = requireNonNull(Assimp.aiCreatePropertyStore());
        try {
            Assimp.aiSetImportPropertyInteger(properties, Assimp.AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
            Assimp.aiSetImportPropertyInteger(properties, Assimp.AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
            List<String> log = new ArrayList<>();
            AIScene scene = logged(call, properties, log);
            if (scene == null) {
                throw new BadInputException(explainFailure(extension, call, properties));
            }
            log.stream()
                    .map(WARNING::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> warnings.passOn("Assimp: " + line.group(1).strip()));
            return scene;
        } finally {
            Assimp.aiReleasePropertyStore(properties);
        }
    }

    private static @Nullable AIScene logged(ImportCall call, AIPropertyStore properties, List<String> log) {
        try (AILogStreamCallback callback = AILogStreamCallback.create(
                        (message, user) -> log.add(AssimpStructs.text(MemoryUtil.memByteBufferNT1(message))));
                AILogStream stream = AILogStream.calloc().callback(callback)) {
            Assimp.naiAttachLogStream(stream.address());
            try {
                return call.run(STEPS, properties);
            } finally {
                Assimp.aiDetachAllLogStreams();
            }
        }
    }

    /** Assimp's validation refuses a scene with no faces, so a second reading without it tells that from damage. */
    private static String explainFailure(String extension, ImportCall call, AIPropertyStore properties) {
        String reason = String.valueOf(Assimp.aiGetErrorString()).strip();
        AIScene unchecked = call.run(0, properties);
        if (unchecked == null) {
            return Assimp.aiIsExtensionSupported(extension)
                    ? "cannot be imported: " + reason
                    : "is damaged, or is not a COLLADA, X3D, OBJ, glTF or FBX model";
        }
        try {
            boolean faceless = AssimpStructs.list(unchecked.mMeshes(), AIMesh::create).stream()
                    .allMatch(mesh -> mesh.mNumFaces() == 0);
            return faceless ? SourceRepair.NO_GEOMETRY : "cannot be imported: " + reason;
        } finally {
            Assimp.aiReleaseImport(unchecked);
        }
    }
}
