package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.w3c.dom.Document;

/** What a format needs before and after Assimp, where Assimp alone misreads it. The default is nothing. */
interface SourceFile {
    SourceFile AS_IT_IS = new SourceFile() {};

    static SourceFile of(Path file, Losses losses) throws IOException {
        return switch (extension(file)) {
            case "dae" -> ColladaSource.read(file);
            case "x3d" -> new X3dSource(file, losses);
            case "obj", "fbx" -> notUtf16(file);
            default -> AS_IT_IS;
        };
    }

    static String extension(Path file) {
        return file.toString().substring(file.toString().lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    private static SourceFile notUtf16(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            if (new String(in.readNBytes(4), ISO_8859_1).contains("\0")) {
                throw new BadInputException("is UTF-16 or not text: save it as UTF-8");
            }
        }
        return AS_IT_IS;
    }

    /** A document for Assimp to read instead of the file. */
    default Optional<Document> mended() {
        return Optional.empty();
    }

    /** The unit, where Assimp does not apply it. */
    default OptionalDouble metresPerUnit() {
        return OptionalDouble.empty();
    }

    /** Completes the scene; {@code nodes} finds the nodes that had a given name in the file. */
    default void finish(Scene scene, Function<String, List<String>> nodes) {}
}
