package dev.vwip.blat;

import static java.util.Objects.requireNonNull;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

    private AssimpFile() {}

    static synchronized Scene read(Path file, Losses losses) throws IOException {
        X3dSource x3d = X3dSource.read(file, losses);
        List<String> log = new ArrayList<>();
        AIScene source = load(file, log);
        if (source == null) {
            throw new BadInputException("cannot be imported: "
                    + String.valueOf(Assimp.aiGetErrorString()).strip());
        }
        try {
            log.stream()
                    .map(WARNING::matcher)
                    .filter(Matcher::matches)
                    .forEach(line -> losses.note("Assimp: " + line.group(1).strip()));
            return new AssimpScene(source, losses).convert(x3d);
        } finally {
            Assimp.aiReleaseImport(source);
        }
    }

    private static @Nullable AIScene load(Path file, List<String> log) {
        AIPropertyStore properties = requireNonNull(Assimp.aiCreatePropertyStore());
        Assimp.aiSetImportPropertyInteger(properties, Assimp.AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
        Assimp.aiSetImportPropertyInteger(properties, Assimp.AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
        try (AILogStreamCallback callback = AILogStreamCallback.create(
                        (message, user) -> log.add(Native.text(MemoryUtil.memByteBufferNT1(message))));
                AILogStream stream = AILogStream.calloc().callback(callback)) {
            Assimp.naiAttachLogStream(stream.address());
            try {
                return Assimp.aiImportFileExWithProperties(file.toString(), STEPS, null, properties);
            } finally {
                Assimp.aiDetachAllLogStreams();
            }
        } finally {
            Assimp.aiReleasePropertyStore(properties);
        }
    }
}
