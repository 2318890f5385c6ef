package dev.vwip.cli.blat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.asset.hash.ContentHash;
import dev.vwip.cli.Programs;
import dev.vwip.cli.Vwip;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlatCommandsTest {
    private static final Path CRATE = TestFiles.testdata("models/crate.xml");
    private static final Path FIGURE = TestFiles.testdata("models/figure.blat.bz2");

    @TempDir
    Path dir;

    private static Vwip.Result succeed(Object... args) {
        Vwip.Result result = Vwip.run(args);
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    private Path broken(String name) throws IOException {
        return Files.writeString(dir.resolve(name), Files.readString(CRATE).replaceFirst("0 2 3", "0 2 8"));
    }

    @Test
    void packPrintsSizesAndTheHashAndUnpackUndoesIt() throws IOException {
        Path blob = dir.resolve("blob");
        assertThat(succeed("blat", "pack", CRATE, "-o", blob).out())
                .startsWith(blob + ": " + Files.size(CRATE) + " -> " + Files.size(blob) + " bytes")
                .endsWith(" sha256:" + ContentHash.of(blob) + "\n");
        byte[] piped = Vwip.pipe(Files.readAllBytes(CRATE), "blat", "pack", "-").bytes();
        assertThat(blob).hasBinaryContent(piped);
        assertThat(CRATE)
                .hasBinaryContent(Vwip.pipe(piped, "blat", "unpack", "-").bytes());
    }

    @Test
    void packGoesOnPastABadFileInADirectory() throws IOException {
        Path bad = broken("bad.xml");
        Files.copy(CRATE, Files.createDirectory(dir.resolve("sub")).resolve("GOOD.XML"));
        Vwip.Result result = Vwip.run("blat", "pack", dir, "-o", dir.resolve("out"));
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).startsWith(bad + ":33:11: error: index 8 is out of range");
        try (Stream<Path> files = Files.walk(dir.resolve("out"))) {
            assertThat(files.filter(Files::isRegularFile)).containsExactly(dir.resolve("out/sub/GOOD.blat.bz2"));
        }
        succeed("blat", "pack", "--no-validate", bad);
        assertThat(Vwip.run("blat", "validate", dir.resolve("bad.blat.bz2")).out())
                .contains("bad.blat.bz2:33:11: error", "0 2 8");
    }

    @Test
    void packRefusesToWriteTwoFilesToOneName() throws IOException {
        Vwip.Result result = Vwip.run("blat", "pack", CRATE, Files.copy(CRATE, dir.resolve("crate.xml")), "-o", dir);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("would both become");
    }

    @Test
    void aCutBlobLeavesNoOutput() throws IOException {
        Vwip.Result result = Vwip.pipe(
                Arrays.copyOf(Files.readAllBytes(FIGURE), 500), "blat", "unpack", "-", "-o", dir.resolve("out.xml"));
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).isEqualTo("vwip: -: the blob is cut short after 500 bytes\n");
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void validateHasTheFormatsOfSchemaValidate() throws IOException {
        Path bad = broken("bad.xml");
        JsonNode error = new ObjectMapper()
                .readTree(Vwip.run("blat", "validate", bad, "--format", "json").out())
                .at("/diagnostics/0");
        assertThat(Stream.of("line", "column", "severity", "rule")
                        .map(key -> error.get(key).asText()))
                .containsExactly("33", "11", "error", "index-out-of-range");
        for (String format : List.of("text", "sarif", "github", "junit")) {
            Vwip.Result result = Vwip.run("blat", "validate", bad, "--format", format);
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out()).contains("index 8 is out of range");
        }
        assertThat(succeed("blat", "validate", CRATE.getParent()).err()).startsWith("4 files: 0 errors");
    }

    @Test
    void infoCounts() throws IOException {
        JsonNode info = new ObjectMapper()
                .readTree(succeed("blat", "info", FIGURE, "--format", "json").out());
        assertThat(Stream.of("vertices", "triangles", "joints", "animations")
                        .map(key -> info.get(key).intValue()))
                .containsExactly(72, 116, 10, 2);
        assertThat(succeed("blat", "info", CRATE).out())
                .contains("bounds      -0.5, 0, -0.5 to 0.5, 1, 0.5 (1 x 1 x 1 m)\n");
    }

    @Test
    void previewPosesTheModel() {
        byte[] waving = succeed("blat", "preview", FIGURE, "--size", "60x40", "--time", "500ms", "-o", "-")
                .bytes();
        assertThat(succeed("blat", "preview", FIGURE, "--size", "60x40", "--clip", "wave", "--time", "0.5", "-o", "-")
                        .bytes())
                .isEqualTo(waving);
        assertThat(succeed("blat", "preview", FIGURE, "--size", "60x40", "--clip", "wave", "-o", "-")
                        .bytes())
                .isNotEqualTo(waving);
        assertThat(Vwip.run("blat", "preview", FIGURE, "--clip", "run", "-o", "-")
                        .err())
                .isEqualTo("vwip: there is no clip 'run'; the model has 'wave', 'walk'\n");
        assertThat(Vwip.run("blat", "preview", FIGURE, "--size", "9999", "-o", "-")
                        .status())
                .isEqualTo(2);
    }

    @Test
    void aFailedImportIsOneLineAndNoOutput() throws IOException {
        Path empty = Files.writeString(dir.resolve("empty.obj"), "# no faces are here\n");
        Vwip.Result result = Vwip.run("blat", "import", empty, "-o", dir.resolve("out.xml"));
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err())
                .isEqualTo("vwip: " + empty + ": has no geometry: no triangles were found in its scene\n");
        assertThat(dir.resolve("out.xml")).doesNotExist();
        assertThat(Vwip.run("blat", "import", dir.resolve("absent.obj"), "-o", "-")
                        .status())
                .isEqualTo(3);
    }

    @Test
    void importScalesAModelAndStandsItUp() throws IOException {
        Path model = Files.writeString(dir.resolve("sail.obj"), "v 0 0 0\nv 100 0 0\nv 0 0 300\nf 1 2 3\n");
        byte[] xml = succeed("blat", "import", model, "--scale", "0.01", "--up", "z", "-o", "-")
                .bytes();
        JsonNode info = new ObjectMapper()
                .readTree(
                        Vwip.pipe(xml, "blat", "info", "-", "--format", "json").out());
        assertThat(info.findValue("max"))
                .extracting(number -> Math.round(number.asDouble() * 1000))
                .containsExactly(1000L, 3000L, 0L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--scale=0", "--scale=-1", "--scale=NaN", "--up=w"})
    void importRefusesAScaleOrAnAxisThatIsNone(String option) {
        Vwip.Result result = Vwip.run("blat", "import", TestFiles.testdata("models/ramp.obj"), option, "-o", "-");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(option.substring(0, option.indexOf('=')));
    }

    @Test
    void nothingDependsOnTheLocale() throws IOException {
        Object[] args = {"blat", "import", TestFiles.testdata("models/ramp.obj"), "--quantise", "1", "-o", "-"};
        ProcessBuilder turkish = Vwip.process(args).redirectErrorStream(true);
        turkish.environment().put("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR");
        assertThat(new String(turkish.start().getInputStream().readAllBytes(), UTF_8))
                .contains("position 0.0 m", "-0.5 0 1\n", succeed(args).out());
    }

    @Test
    void khronosAcceptsOurOwnModels() throws IOException, InterruptedException {
        List<Path> glbs = Stream.of(CRATE, FIGURE, TestFiles.testdata("frozen/blat-1.xml"))
                .map(this::export)
                .toList();
        assertThat(khronos(glbs)).contains("figure.blat.bz2.glb: triangles=116 skins=true animations=2");
    }

    @Test
    void khronosAcceptsEveryPublicModel() throws IOException, InterruptedException {
        List<Path> glbs = new ArrayList<>();
        try (Stream<Path> files = Files.walk(TestFiles.shared("public-files").toRealPath())) {
            for (Path model : files.filter(file -> file.toString().matches(".*\\.(dae|x3d|obj|gltf|glb|fbx)"))
                    .toList()) {
                Path xml = dir.resolve(model.getFileName() + ".xml");
                succeed("blat", "import", model, "-o", xml);
                succeed("blat", "pack", xml);
                glbs.add(export(dir.resolve(model.getFileName() + ".blat.bz2")));
            }
        }
        assertThat(khronos(glbs))
                .contains("model.dae.blat.bz2.glb: triangles=1420 skins=true animations=1")
                .hasLineCount(glbs.size());
    }

    private Path export(Path blat) {
        Path glb = dir.resolve(blat.getFileName() + ".glb");
        succeed("blat", "export", blat, "-o", glb);
        return glb;
    }

    private static String khronos(List<Path> glbs) throws IOException, InterruptedException {
        Path ci = TestFiles.ROOT.resolve(".ci");
        assumeTrue(
                Files.exists(ci.resolve("node_modules/gltf-validator")) || System.getenv("CI") != null,
                "Khronos's validator is absent: run npm install --prefix .ci");
        List<String> command = new ArrayList<>(List.of(
                TestFiles.program("node"), ci.resolve("validate-gltf.js").toString()));
        glbs.forEach(glb -> command.add(glb.toString()));
        return Programs.succeeding(new ProcessBuilder(command).redirectErrorStream(true))
                .out();
    }
}
