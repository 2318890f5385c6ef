package dev.vwip.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.testkit.TestFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the viewer's main flows, which are in {@code src/test/browser}, in Chromium. */
class ViewerTest {
    @ParameterizedTest
    @ValueSource(strings = {"capture.js", "live.js", "scene.js"})
    void inChromium(String flows) throws Exception {
        Path modules = TestFiles.ROOT.resolve(".ci/node_modules");
        assumeTrue(
                Files.exists(modules.resolve("playwright-core")) || System.getenv("CI") != null,
                "Playwright is absent: run npm install --prefix .ci");
        String chromium = Programs.quietly(Programs.command("sh", "-c", "command -v " + TestFiles.program("chromium")));
        ProcessBuilder node = Programs.command(
                        TestFiles.program("node"),
                        "--test-reporter=tap",
                        TestFiles.ROOT.resolve("cli/src/test/browser").resolve(flows))
                .directory(TestFiles.testdata("").toFile());
        node.environment().put("NODE_PATH", modules.toString());
        node.environment().put("CHROMIUM", chromium.strip());
        node.environment()
                .put(
                        "VWIP_COMMAND",
                        new ObjectMapper().writeValueAsString(Vwip.process().command()));

        assertThat(Programs.succeeding(node).out())
                .containsPattern("# pass [1-9]")
                .contains("# fail 0");
    }
}
