package dev.vwip.blat.importer.gltf;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GltfDocumentTest {
    /** Zeros among the first bytes make the JSON parser take them for UTF-32. */
    @ParameterizedTest
    @ValueSource(strings = {"7b0000007b225f22", "7b00000022", "00007b00"})
    void bytesThatAreNoTextAreBadInput(String hex, @TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("a.gltf"), HexFormat.of().parseHex(hex));

        assertThatThrownBy(() -> new GltfDocument(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not UTF-8 text");
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "{}", "\"x\""})
    void aListThatIsSomethingElseIsBadInput(String value, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("a.gltf"), "{\"bufferViews\":" + value + "}");

        assertThatThrownBy(() -> new GltfDocument(file).addView(new byte[4]))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("bufferViews is not a list");
    }
}
