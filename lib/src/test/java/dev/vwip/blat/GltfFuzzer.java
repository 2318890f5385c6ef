package dev.vwip.blat;

import dev.vwip.blat.importer.gltf.GltfRepair;
import dev.vwip.blat.importer.source.ImportWarnings;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Mends glTF, as import does before Assimp. */
public final class GltfFuzzer {
    private GltfFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        Path file = Files.write(Files.createTempFile("vwip-fuzz", ".gltf"), data);
        try {
            var unused = GltfRepair.mend(file, new ImportWarnings());
        } catch (BadInputException expected) {
            // This is how bad input is meant to end.
        } finally {
            Files.delete(file);
        }
    }
}
