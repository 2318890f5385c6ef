package dev.vwip.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One program, written in each language, builds values by their generated names. Some of them cannot be encoded. */
class UsageTest {
    private static final Path HERO = TestFiles.testdata("generate/hero.xml");

    private final Table table = Table.load(HERO);

    @TempDir
    Path folder;

    UsageTest() throws IOException {}

    @Test
    void java() throws Exception {
        prepare(TargetLanguage.JAVA, "Usage.java");
        try (URLClassLoader classes = Toolchains.java(folder)) {
            Supplier<?> usage =
                    (Supplier<?>) classes.loadClass("Usage").getConstructor().newInstance();
            check(((List<?>) usage.get()).stream().map(Object::toString).toList());
        }
    }

    @Test
    void typeScript() throws Exception {
        prepare(TargetLanguage.TYPESCRIPT, "usage.ts");
        check(Toolchains.typeScript(folder, "usage", List.of()));
    }

    @Test
    void cSharp() throws Exception {
        prepare(TargetLanguage.CSHARP, "Usage.cs");
        check(Toolchains.cSharp(folder, List.of()));
    }

    @Test
    void aStructsDocKeepsItsParagraphs() throws IOException {
        Path schema = Files.writeString(folder.resolve("bag.xml"), """
                <vwipschema target="entity" version="1.0">
                  <struct name="slot">
                    <doc>One.

                    Two.</doc>
                    <property nid="1"><name>full</name><type>bool</type></property>
                  </struct>
                  <property nid="1"><name>top</name><type>slot</type></property>
                </vwipschema>
                """);

        new GeneratedSources(Map.of(schema, Table.load(schema)), TargetLanguage.TYPESCRIPT, "").write(folder);

        assertThat(folder.resolve("bag.ts")).content().contains(" * One.\n *\n * Two.\n");
    }

    private void prepare(TargetLanguage language, String program) throws IOException {
        new GeneratedSources(Map.of(HERO, table), language, "game.schemas").write(folder);
        Files.write(folder.resolve(program), Toolchains.resource("usage/" + program));
    }

    private void check(List<String> lines) {
        byte[] payload = table.encode(Table.parseJson("""
                {"name": "Ada", "hit-points": 12.5, "mood": "angry", "coins": 18446744073709551615,
                 "bag": [{"item": "rope", "count": 1}], "mount": "00112233-4455-6677-8899-aabbccddeeff"}\
                """));
        byte[] redacted = table.redact(table.update(payload, Table.parseJson("{\"mount\": null}")));
        assertThat(lines)
                .startsWith(ValueDump.hex(payload), "12.5 18446744073709551615 1 false", ValueDump.hex(redacted));
        List<String> refusals = List.of(
                "name.*(required|needs a value)",
                "name.*surrogate",
                "hit-points.*outside",
                "hit-points.*outside",
                "item.*33.*max-length is 32",
                "bag.*41.*max-length is 40",
                "mount.*horse",
                "owner only",
                "65536 bytes at most",
                "bag.*(cannot hold null|0: expected an object)",
                "count.*256");
        assertThat(lines.subList(3, lines.size()))
                .zipSatisfy(refusals, (line, refusal) -> assertThat(line).containsPattern(refusal));
    }
}
