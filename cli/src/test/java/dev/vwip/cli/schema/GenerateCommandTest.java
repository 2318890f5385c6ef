package dev.vwip.cli.schema;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Vwip;
import dev.vwip.cli.Vwip.Result;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenerateCommandTest {
    @TempDir
    Path schemas;

    @TempDir
    Path out;

    private Path hero;

    @BeforeEach
    void copyTheSchema() throws IOException {
        hero = Files.copy(TestFiles.testdata("generate/hero.xml"), schemas.resolve("hero.xml"));
    }

    private Result generate(String language, Object... more) {
        return Vwip.run(
                Stream.concat(Stream.of("schema", "generate", "--language", language, "-o", out), Stream.of(more))
                        .toArray());
    }

    private static void assertFails(Result result, int status, String message) {
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({"java,Hero.java", "typescript,hero.ts", "csharp,Hero.cs"})
    void checkFailsUntilTheFilesAreCurrentAndWritesNothing(String language, String name) throws IOException {
        Path file = out.resolve(name);
        assertFails(generate(language, hero, "--check"), 1, name + " is missing");
        assertThat(out).isEmptyDirectory();

        assertThat(generate(language, hero).status()).isZero();
        String text = Files.readString(file);
        Files.writeString(file, "\ufeff" + text.replace("\n", "\r\n"));
        Files.writeString(
                hero, Files.readString(hero).replace("UTF-8", "UTF-16").replace("\n", "\r\n"), UTF_16);
        assertThat(generate(language, schemas, hero, "--check").status()).isZero();

        Files.writeString(hero, Files.readString(hero, UTF_16).replace("the face", "the mask"), UTF_16);
        assertFails(generate(language, hero, "--check"), 1, name + " is stale");
        assertThat(file).content().contains("the face");
        assertThat(generate(language, hero).status()).isZero();
        assertThat(file).hasContent(text.replace("the face", "the mask"));
    }

    /** Run this command without {@code --check} to bring it up to date. */
    @Test
    void theClassThatTheBenchmarkMeasuresIsCurrent() {
        Result check = Vwip.run(
                "schema",
                "generate",
                TestFiles.ROOT.resolve("lib/src/bench/resources/codec/avatar.xml"),
                "--language",
                "java",
                "--package",
                "dev.vwip.bench.generated",
                "-o",
                TestFiles.testdata("generate/java"),
                "--check");

        assertThat(check.status()).as(check.err()).isZero();
    }

    @Test
    void aCurrentFileIsNotTouchedAndAStaleRuntimeIsFound() throws IOException {
        generate("typescript", hero);
        Files.setLastModifiedTime(out.resolve("hero.ts"), FileTime.fromMillis(0));
        Files.writeString(out.resolve("vwip.ts"), Files.readString(out.resolve("vwip.ts")) + "// more\n");

        assertFails(generate("typescript", hero, "--check"), 1, "vwip.ts is stale");
        assertThat(generate("typescript", hero).status()).isZero();

        assertThat(generate("typescript", hero, "--check").status()).isZero();
        assertThat(Files.getLastModifiedTime(out.resolve("hero.ts")).toMillis()).isZero();
    }

    @Test
    void theFileOfASchemaThatIsGoneFailsTheCheckOfItsDirectory() throws IOException {
        generate("java", schemas, "--package", "game.schemas");
        Files.writeString(out.resolve("game/schemas/Mine.java"), "class Mine {}");
        Path knight = Files.move(hero, schemas.resolve("dark-knight.xml"));
        assertThat(generate("java", schemas, "--package", "game.schemas").status())
                .isZero();

        Result check = generate("java", schemas, "--package", "game.schemas", "--check");

        assertFails(check, 1, "Hero.java was generated from none of these schemas");
        assertThat(check.err()).hasLineCount(1);
        assertThat(out.resolve("game/schemas/DarkKnight.java")).content().contains("package game.schemas;");
        assertThat(generate("java", knight, "--package", "game.schemas", "--check")
                        .status())
                .isZero();
    }

    @Test
    void aFileThatAPersonWroteIsKeptAndNothingIsWritten() throws IOException {
        Files.writeString(out.resolve("Vwip.cs"), "class Mine {}");

        assertFails(generate("csharp", hero), 1, "Vwip.cs is there and was not generated");

        assertThat(out.resolve("Vwip.cs")).hasContent("class Mine {}");
        assertThat(out.resolve("Hero.cs")).doesNotExist();
    }

    @Test
    void aDirectoryGivesItsEntitiesOnlyAndATableWillDo() throws IOException {
        Files.writeString(schemas.resolve("pom.xml"), "<project/>");
        Files.copy(TestFiles.testdata("interfaces/animated.xml"), schemas.resolve("animated.xml"));

        assertThat(generate("java", schemas, TestFiles.testdata("frozen/schema/every-type.vwt"))
                        .status())
                .isZero();

        assertThat(out.toFile().list()).containsExactlyInAnyOrder("Hero.java", "EveryType.java");
    }

    @Test
    void badInputIsNamedAndNothingIsWritten() throws IOException {
        Path twin =
                Files.copy(hero, Files.createDirectory(schemas.resolve("old")).resolve("HERO.xml"));
        assertFails(generate("typescript", hero, twin), 1, "would both be written to");
        assertFails(generate("csharp", Files.move(twin, schemas.resolve("vwip.xml"))), 1, "rename the file");
        assertFails(generate("java", hero, "--package", "a/../b"), 2, "--package");
        assertFails(generate("java", hero, "--package", "game.class"), 1, "keyword");
        assertFails(generate("java", "-"), 2, "'-'");
        assertFails(generate("rust", hero), 2, "csharp");
        assertFails(generate("java", schemas.resolve("absent.xml")), 3, "absent.xml");
        assertFails(generate("java", TestFiles.testdata("interfaces")), 1, "found no entity's schema");
        Files.writeString(schemas.resolve("broken.xml"), "<vwipschema");
        assertFails(generate("java", schemas), 1, "broken.xml:1:");
        assertThat(out).isEmptyDirectory();
    }
}
