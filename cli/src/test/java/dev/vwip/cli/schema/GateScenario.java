package dev.vwip.cli.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Vwip.Result;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of {@code compat --against} share: an empty repository, and versions of a schema. */
abstract class GateScenario {
    static final String OLD = schema("urn:door", "1.0", "bool");
    static final String FINE = schema("urn:door", "1.1", "bool");
    static final String BROKEN = schema("urn:door", "1.1", "uuid");
    static final String OTHER = document("entity", "id='urn:other' version='1.0'", property(9, "z", "color"));

    @TempDir
    Path directory;

    ScratchRepository repository;

    @BeforeEach
    void createRepository() throws Exception {
        repository = ScratchRepository.create(directory.resolve("game"));
    }

    static String schema(String id, String version, String type) {
        String attributes = (id.isEmpty() ? "" : "id='" + id + "' ") + "version='" + version + "' compatible='1.0'";
        return document("entity", attributes, property(1, "name", "string") + property(2, "open", type));
    }

    static String document(String target, String attributes, String content) {
        return "<vwipschema target='" + target + "' " + attributes + ">\n" + content + "</vwipschema>\n";
    }

    static String property(int nid, String name, String type) {
        return "<property nid='" + nid + "'><name>" + name + "</name><type>" + type + "</type></property>\n";
    }

    /** Holds the exit status, and every finding as its file's name, its severity and its rule. */
    static void expect(Result result, int status, String... findings) {
        assertThat(Pattern.compile("([^/\\n]+):\\d+:\\d+: (error|warning): .* \\[([a-z-]+)]\n")
                        .matcher(result.out())
                        .results()
                        .map(match -> match.group(1) + " " + match.group(2) + " " + match.group(3)))
                .as("%s%s", result.out(), result.err())
                .containsExactlyInAnyOrder(findings);
        assertThat(result.status()).as("%s%s", result.out(), result.err()).isEqualTo(status);
    }

    static void expectBreak(Result result, String file) {
        expect(result, 1, file + " error type-changed");
    }
}
