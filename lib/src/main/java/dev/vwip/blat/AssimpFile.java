package dev.vwip.blat;

import static java.util.Objects.requireNonNull;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AILogStream;
import org.lwjgl.assimp.AILogStreamCallback;
import org.lwjgl.assimp.AIPropertyStore;
import org.lwjgl.assimp.AIScene;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** Runs Assimp on one file. Its log and its last error are global, so imports take turns. */
final class AssimpFile {
    private static final int STEPS =
            Assimp.aiProcess_Triangulate | Assimp.aiProcess_ValidateDataStructure | Assimp.aiProcess_TransformUVCoords;
    private static final Pattern WARNING = Pattern.compile("(?s)(?:Warn|Error), +T\\d+: (.*)");

    /** Log lines that tell of nothing lost. */
    private static final Pattern CHATTER = Pattern.compile(
            "Validation warning|ScenePreprocessor|newer format version|[Nn]o material (specified|assigned)|effect input mapping|No object detected|fallback material|shading mode|locate material Default|Unable to find (light|camera)");

    private static final Pattern NO_GEOMETRY = Pattern.compile("mNumMeshes is 0|contains no faces|No scene");

    private AssimpFile() {}

    static synchronized Scene read(Path file, Losses losses) throws IOException {
        SourceFile format = SourceFile.of(file, losses);
        List<String> log = new ArrayList<>();
        AIScene source = load(file, format, log);
        if (source == null) {
            String reason = String.valueOf(Assimp.aiGetErrorString()).strip();
            throw new BadInputException(explain(reason));
        }
        try {
            log.stream()
                    .filter(CHATTER.asPredicate().negate())
                    .map(WARNING::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> losses.note("Assimp: " + line.group(1).strip()));
            FbxSource.mend(source, file, losses);
            return new AssimpScene(source, format, losses).convert();
        } finally {
            Assimp.aiReleaseImport(source);
        }
    }

    private static String explain(String reason) {
        if (reason.startsWith("No suitable reader")) {
            return "is damaged, or is not a COLLADA, X3D, OBJ, glTF or FBX model";
        }
        return NO_GEOMETRY.matcher(reason).find() ? AssimpScene.NO_GEOMETRY : "cannot be imported: " + reason;
    }

    private static @Nullable AIScene load(Path file, SourceFile format, List<String> log) throws IOException {
        AIPropertyStore properties = requireNonNull(Assimp.aiCreatePropertyStore());
        Assimp.aiSetImportPropertyInteger(properties, Assimp.AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
        Assimp.aiSetImportPropertyInteger(properties, Assimp.AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
        try (AILogStreamCallback callback = AILogStreamCallback.create(
                        (message, user) -> log.add(Native.text(MemoryUtil.memByteBufferNT1(message))));
                AILogStream stream = AILogStream.calloc().callback(callback)) {
            Assimp.naiAttachLogStream(stream.address());
            try {
                return load(file, format, properties);
            } finally {
                Assimp.aiDetachAllLogStreams();
            }
        } finally {
            Assimp.aiReleasePropertyStore(properties);
        }
    }

    private static @Nullable AIScene load(Path file, SourceFile format, AIPropertyStore properties) throws IOException {
        Optional<byte[]> mended = format.mended().map(XmlTree::bytes);
        if (mended.isPresent()) {
            return load(mended.get(), SourceFile.extension(file), properties);
        }
        Optional<ByteBuffer> fbx = FbxSource.afterByteOrderMark(file);
        try {
            return fbx.isPresent()
                    ? Assimp.aiImportFileFromMemoryWithProperties(fbx.get(), STEPS, "fbx", properties)
                    : Assimp.aiImportFileExWithProperties(file.toString(), STEPS, null, properties);
        } finally {
            // Assimp has only the address, and the file is unmapped once its buffer is collected.
            Reference.reachabilityFence(fbx);
        }
    }

    private static @Nullable AIScene load(byte[] content, String extension, AIPropertyStore properties) {
        ByteBuffer copy = MemoryUtil.memAlloc(content.length).put(content).flip();
        try {
            return Assimp.aiImportFileFromMemoryWithProperties(copy, STEPS, extension, properties);
        } finally {
            MemoryUtil.memFree(copy);
        }
    }
}
