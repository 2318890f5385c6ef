package dev.vwip.blat;

import dev.vwip.blat.importer.ImportPipeline;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.model.SceneGraph;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Reads COLLADA, X3D, OBJ, glTF and FBX through Assimp, into metres with Y up.
 *
 * <p>Only this class loads Assimp. A program that calls it needs {@code org.lwjgl:lwjgl-assimp} and the natives of it
 * and of {@code org.lwjgl:lwjgl} on its class path. */
public final class ModelImporter {
    private ModelImporter() {}

    /**
     * Imports a model, with the files that it names beside it, such as an OBJ's materials. Assimp is native code, and a
     * damaged file can end this process: see {@link #readIsolated}.
     *
     * @param warnings told of whatever is dropped
     * @throws BadInputException if the file cannot be understood or has no triangles
     * @throws IOException if the file, or Assimp itself, cannot be loaded
     */
    public static Model read(Path file, Consumer<String> warnings) throws IOException {
        InputFile.requireReadable(file);
        ImportWarnings losses = new ImportWarnings();
        try {
            SceneGraph scene = ImportPipeline.read(file, losses);
            losses.report(warnings);
            return new Model(scene);
        } catch (BadInputException e) {
            losses.report(warnings);
            throw new BadInputException(file + ": " + e.getMessage(), e);
        } catch (LinkageError e) {
            throw new IOException(
                    "cannot load Assimp on " + System.getProperty("os.name") + " " + System.getProperty("os.arch")
                            + ": " + e.getMessage(),
                    e);
        }
    }

    /** As {@link #read(Path, Consumer)}, scaled and turned. */
    public static Model read(Path file, ImportOptions options, Consumer<String> warnings) throws IOException {
        return options.applyTo(read(file, warnings), file);
    }

    /** As {@link #readIsolated(Path, Consumer)}, scaled and turned. */
    public static Model readIsolated(Path file, ImportOptions options, Consumer<String> warnings) throws IOException {
        return options.applyTo(readIsolated(file, warnings), file);
    }

    /** As {@link #read}, in a second Java process with this one's class path and module path, so that a crash is only an exception. */
    public static Model readIsolated(Path file, Consumer<String> warnings) throws IOException {
        InputFile.requireReadable(file);
        return ImportProcess.run(file, warnings);
    }
}
