package dev.vwip.cli.schema;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Programs;
import dev.vwip.cli.Vwip;
import dev.vwip.cli.Vwip.Result;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaCommandsTest {
    private static final Path PROP = TestFiles.testdata("schemas/prop.xml");

    @TempDir
    Path directory;

    private static Path door(String version) {
        return TestFiles.testdata("versions/door-" + version + ".xml");
    }

    @Test
    void validateHasTheDocumentedStatuses() {
        Path avatar = TestFiles.testdata("schemas/avatar.xml");
        assertThat(Vwip.run("schema", "validate", avatar).status()).isZero();
        assertThat(Vwip.run("schema", "validate", avatar, "--strict").status()).isEqualTo(1);
        assertThat(Vwip.run("schema", "validate", avatar, "--strict", "--interfaces", TestFiles.testdata("interfaces"))
                        .status())
                .isZero();
        assertThat(Vwip.run("schema", "validate", directory).status()).isEqualTo(1);
        assertThat(Vwip.run("schema", "validate", avatar, "--format", "yaml").status())
                .isEqualTo(2);
        assertThat(Vwip.run("schema", "validate", directory.resolve("absent.xml"))
                        .status())
                .isEqualTo(3);
        assertThat(Vwip.run("schema", "validate", avatar, "--interfaces", directory.resolve("absent"))
                        .status())
                .isEqualTo(3);
    }

    @Test
    void validateSaysThatATableIsNoSchemaFile() {
        Path vwt = directory.resolve("prop.vwt");
        assertThat(Vwip.run("schema", "compile", PROP, "-o", vwt).status()).isZero();
        Result refused = Vwip.run("schema", "validate", vwt);
        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.out())
                .contains("prop.vwt:1:1: error: this is a compiled table; give the XML schema")
                .doesNotContain("UTF-8", "VWT");
    }

    @Test
    void aCompiledTableDecodesWhatItsSchemaEncoded() {
        Path vwt = directory.resolve("prop.vwt");
        assertThat(Vwip.run("schema", "compile", PROP, "-o", vwt).status()).isZero();
        String values = "{\"name\":\"Größe\\u009b\",\"mesh\":\"m\"}";
        byte[] payload =
                Vwip.pipe(values.getBytes(UTF_16), "schema", "encode", PROP).bytes();
        assertThat(Vwip.pipe(payload, "schema", "decode", vwt).out()).isEqualTo(values + "\n");
        assertThat(Vwip.run("schema", "show", vwt).out())
                .isEqualTo(Vwip.run("schema", "show", PROP).out());
        assertThat(Vwip.run("schema", "show", vwt).out())
                .containsPattern(" 7 +7 +brightness +range\\(0..1 step 0.01\\)");
    }

    @Test
    void taggedBytesRefuseTheWrongTableAndProjectOntoAnother() {
        byte[] values = "{\"name\":\"d\",\"angle\":90,\"locked\":true}".getBytes(UTF_8);
        byte[] hex = Vwip.pipe(values, "schema", "encode", door("1.1"), "--tagged", "--hex")
                .bytes();
        Result wrong = Vwip.pipe(hex, "schema", "decode", door("1.0"), "--tagged", "--hex");
        assertThat(wrong.status()).isEqualTo(1);
        assertThat(wrong.err()).contains("wrong table");
        assertThat(Vwip.pipe(hex, "schema", "decode", door("1.1"), "--tagged", "--hex", "--as", door("1.0"))
                        .out())
                .isEqualTo("{\"name\":\"d\",\"angle\":90}\n");
    }

    @Test
    void anInventoryGoesThroughEveryCommand() {
        Path hero = TestFiles.testdata("game/hero.xml");
        Path table = directory.resolve("hero.vwt");
        assertThat(Vwip.run("schema", "compile", hero, "-o", table).status()).isZero();
        byte[] payload = Vwip.pipe(
                        "{\"name\":\"Ada\",\"bag.0.item\":\"rope\"}".getBytes(UTF_8), "schema", "encode", hero)
                .bytes();
        assertThat(Vwip.pipe(payload, "schema", "decode", table).out().strip().replace('"', '\''))
                .isEqualTo("{'name':'Ada','bag':[{'item':'rope'}],'mood':'calm','scores':{},'coins':0}");
        assertThat(Vwip.run("schema", "show", hero).out())
                .contains(
                        "format 2",
                        "list of slot (max-length 40) = []",
                        "owner only",
                        "deprecated: use bag",
                        "struct slot");
        assertThat(Vwip.run("schema", "compat", "--strict", table, hero).status())
                .isZero();
        assertThat(Vwip.run("schema", "compat", "--strict", hero, table).status())
                .isZero();
        assertThat(Vwip.run("schema", "show", TestFiles.testdata("game/items.xml"))
                        .err())
                .contains("holds types for others to include");
    }

    @Test
    void aDirectionChoosesWhoMustNotBreak() {
        assertThat(Vwip.run("schema", "compat", "--direction", "new-readers", door("1.1"), door("1.2"))
                        .status())
                .isZero();
        assertThat(Vwip.run("schema", "compat", "--direction", "old-readers", door("1.1"), door("1.2"))
                        .status())
                .isEqualTo(1);
    }

    @Test
    void compatGivesEachSideAVerdict() {
        Result broken = Vwip.run("schema", "compat", door("1.1"), door("1.2"));
        assertThat(broken.status()).isEqualTo(1);
        assertThat(broken.out())
                .contains("door-1.2.xml:21:7: error:", "[arm-added]", "old readers break, new readers ok: FAIL");
        assertThat(Vwip.run("schema", "compat", door("1.0"), door("1.1"), door("2.0"))
                        .status())
                .isZero();
        assertThat(Vwip.run("schema", "compat", door("1.0")).status()).isEqualTo(2);
    }

    @Test
    void compatFollowsASchemaThroughGit() throws IOException, InterruptedException {
        Path schemas = Files.createDirectory(directory.resolve("my schemas"));
        Path door = Files.copy(door("1.0"), schemas.resolve("door.xml"));
        git("init");
        git("add", ".");
        git("-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "first");
        Files.copy(PROP, schemas.resolve("prop.xml"));
        Files.copy(door("1.1"), door, StandardCopyOption.REPLACE_EXISTING);
        Result fine = Vwip.run("schema", "compat", "--against", "HEAD", directory);
        assertThat(fine.status()).isZero();
        assertThat(fine.out()).contains("1.0 -> 1.1", "prop.xml: new");

        Files.copy(door("1.2"), door, StandardCopyOption.REPLACE_EXISTING);
        assertThat(Vwip.run("schema", "compat", "--against", "HEAD", door).out())
                .contains("[arm-added]");
        Path moved = Files.move(door, schemas.resolve("gate.xml"));
        assertThat(Vwip.run("schema", "compat", "--against", "HEAD", schemas).status())
                .isEqualTo(1);
        Files.delete(moved);
        assertThat(Vwip.run("schema", "compat", "--against", "HEAD", schemas).out())
                .contains("[schema-removed]");
        Result unknown = Vwip.run("schema", "compat", "--against", "nowhere", schemas);
        assertThat(unknown.status()).isEqualTo(3);
        assertThat(unknown.err()).contains("no such revision");
    }

    private void git(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(TestFiles.program("git"), "-C", directory.toString()));
        command.addAll(List.of(arguments));
        Programs.succeeding(new ProcessBuilder(command));
    }

    @Test
    void aCommandLoadsOnlyTheLibrariesThatItUses() throws IOException, InterruptedException {
        Path vwt = TestFiles.testdata("frozen/schema/every-type.vwt");
        assertThat(classesLoadedBy("schema", "validate", PROP))
                .anyMatch(name -> name.contains("JAXBContext"))
                .noneMatch(name -> name.contains("ObjectMapper"));
        assertThat(classesLoadedBy("schema", "show", vwt))
                .anyMatch(name -> name.contains("VwtReader"))
                .noneMatch(name -> name.contains("JAXBContext"));
    }

    private List<String> classesLoadedBy(Object... arguments) throws IOException, InterruptedException {
        ProcessBuilder builder = Vwip.process(arguments).redirectErrorStream(true);
        builder.command().add(1, "-verbose:class");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        return output.lines().toList();
    }
}
