package dev.vwip.diagnostic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.schema.Change;
import dev.vwip.schema.Document;
import dev.vwip.schema.git.HistoryRule;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SarifTest {
    private static final String FAULTY = """
            <vwipschema target="entity" version="1.0">
              <property nid="1" colour = 'a > b'><name>a</name><type>strng</type></property>
              <property nid="1"><name>b</name><type>strng</type></property>
              <optional note="x > y"/>
            </vwipschema>
            """;

    private static JsonNode run(List<Diagnostic> findings) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Report(List.of(), findings, false).write(Report.Format.SARIF, out, false);
        return new ObjectMapper().readTree(out.toByteArray()).at("/runs/0");
    }

    private static JsonNode run(String file, String xml) throws IOException {
        return run(Document.parse(file, xml.getBytes(UTF_8)).diagnostics());
    }

    private static Diagnostic finding(String rule, String message) {
        return new Diagnostic("a b,c.xml", 10, 5, Severity.ERROR, rule, message, "");
    }

    @Test
    void aResultHasAUriAndARegion() throws IOException {
        JsonNode run = run(List.of(finding("bad", "100% <\"x\">\n\033")));
        assertThat(run.at("/tool/driver/rules/0").toString()).isEqualTo("{\"id\":\"bad\"}");
        assertThat(run.at("/results/0/message/text").asText()).isEqualTo("100% <\"x\">\n\033");
        assertThat(run.at("/results/0/locations/0/physicalLocation").toString().replace('"', '\''))
                .isEqualTo("{'artifactLocation':{'uri':'a%20b%2Cc.xml'},"
                        + "'region':{'startLine':10,'startColumn':5,'endLine':10,'endColumn':5}}");
    }

    @Test
    void usersTextIsNeitherAPlaceholderNorALink() throws IOException {
        assertThat(run(List.of(finding("bad", "'{0}' [a](1) [b]")))
                        .at("/results/0/message/text")
                        .asText())
                .isEqualTo("'{{0}}' [a] (1) [b]");
    }

    @Test
    void aRegionCoversTheTagAttributeOrWord() throws IOException {
        List<String> covered = new ArrayList<>();
        for (JsonNode region : run("a.xml", FAULTY).findValues("region")) {
            String line = FAULTY.lines().toList().get(region.get("endLine").asInt() - 1);
            covered.add(line.substring(
                    region.get("startColumn").asInt() - 1,
                    region.get("endColumn").asInt() - 1));
        }
        assertThat(covered)
                .containsExactly(
                        "colour = 'a > b'",
                        "strng",
                        "nid=\"1\"",
                        "strng",
                        "<optional note=\"x > y\"/>",
                        "note=\"x > y\"");
    }

    @Test
    void fingerprintsDifferFromEachOtherAndOutliveAnEdit() throws IOException {
        List<String> before = run("a.xml", FAULTY).findValuesAsText("finding/v1");
        String edited = "<!-- a door -->\n\n" + FAULTY.replace("><", ">\r\n\t<");
        assertThat(before).hasSize(6).doesNotHaveDuplicates();
        assertThat(run("a.xml", edited).findValuesAsText("finding/v1")).isEqualTo(before);
        assertThat(run("b.xml", FAULTY).findValuesAsText("finding/v1")).doesNotContainAnyElementsOf(before);
    }

    @Test
    void everyRuleHasADescriptionAndHelp() throws IOException {
        Set<String> rules = blatRules();
        assertThat(rules).contains("key-order", "bad-blob", "too-many-errors");
        Arrays.stream(SchemaRule.values()).forEach(rule -> rules.add(rule.id()));
        Arrays.stream(HistoryRule.values()).forEach(rule -> rules.add(rule.id()));
        Arrays.stream(Change.Kind.values()).forEach(kind -> rules.add(kind.rule()));
        JsonNode run = run(rules.stream().map(rule -> finding(rule, "m")).toList());
        assertThat(run.get("results")).hasSameSizeAs(rules).allSatisfy(result -> {
            JsonNode rule = run.at("/tool/driver/rules/" + result.get("ruleIndex"));
            assertThat(rule.get("id")).isEqualTo(result.get("ruleId"));
            for (String part : List.of("shortDescription", "fullDescription", "help")) {
                assertThat(rule.path(part).path("text").asText())
                        .as("%s of %s in rules.txt", part, rule.get("id"))
                        .endsWith(".");
            }
        });
    }

    /** BLAT's rules are literals where they are reported. */
    private static Set<String> blatRules() throws IOException {
        Pattern reported = Pattern.compile("(?:\\berror|\\bfatal|errors\\.add|new Diagnostic)\\([^\";]*\"([a-z-]+)\",");
        Set<String> rules = new TreeSet<>();
        try (Stream<Path> files = Files.walk(TestFiles.ROOT.resolve("lib/src/main/java/dev/vwip/blat"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                reported.matcher(Files.readString(file)).results().forEach(match -> rules.add(match.group(1)));
            }
        }
        return rules;
    }
}
