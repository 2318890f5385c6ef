package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.blat.importer.ImportPipeline;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.blat.importer.source.XmlTree;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Mends COLLADA and X3D, as import does before Assimp. */
public final class SourceRepairFuzzer {
    private SourceRepairFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        mends(data);
    }

    static boolean mends(byte[] data) throws IOException {
        Path dir = Files.createTempDirectory("vwip-fuzz");
        Path file = Files.write(dir.resolve(new String(data, ISO_8859_1).contains("<X3D") ? "a.x3d" : "a.dae"), data);
        byte[] mended;
        try {
            mended = XmlTree.bytes(ImportPipeline.repairFor(file, new ImportWarnings())
                    .mended()
                    .orElseThrow());
        } catch (BadInputException refused) {
            return false;
        } finally {
            Files.delete(file);
            Files.delete(dir);
        }
        assertThat(new String(mended, UTF_8).strip()).startsWith("<").endsWith(">");
        return true;
    }
}
