package dev.vwip.diagnostic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.diagnostic.Report.Format;
import dev.vwip.diagnostic.spelling.NearMiss;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class ReportTest {
    private static final Diagnostic ERROR =
            new Diagnostic("a b,c.xml", 10, 5, Severity.ERROR, "bad", "100% <\"x\">\n\033", "\t名前 x");
    private static final Diagnostic WARNING = new Diagnostic("a b,c.xml", 9, 1, Severity.WARNING, "odd", "hm", "");

    private static String written(Format format, boolean strict, Diagnostic... findings) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Report(List.of("clean.xml"), List.of(findings), strict).write(format, out, false);
        return out.toString(UTF_8);
    }

    @Test
    void textIsSortedAndTheCaretAllowsForTabsAndWideCharacters() throws IOException {
        assertThat(written(Format.TEXT, false, ERROR, WARNING, ERROR)).isEqualTo("""
                a b,c.xml:9:1: warning: hm [odd]
                a b,c.xml:10:5: error: 100% <"x">\\n\\u001b [bad]
                  10 |     名前 x
                     |          ^
                """);
    }

    @Test
    void aWorkflowCommandStaysOneLine() throws IOException {
        assertThat(written(Format.GITHUB, false, ERROR))
                .isEqualTo("::error file=a b%2Cc.xml,line=10,col=5,title=bad::100%25 <\"x\">\\n\\u001b\n");
    }

    @Test
    void jsonHasThePromisedKeys() throws IOException {
        JsonNode first = new ObjectMapper()
                .readTree(written(Format.JSON, false, ERROR, WARNING))
                .at("/diagnostics/0");
        assertThat(first.toString())
                .isEqualTo("{'file':'a b,c.xml','line':9,'column':1,'severity':'warning','rule':'odd','message':'hm'}"
                        .replace('\'', '"'));
    }

    @Test
    void junitFailsOnAWarningOnlyWhenStrict() throws IOException, XPathExpressionException {
        assertThat(counts(written(Format.JUNIT, false, ERROR))).isEqualTo("2 1 1");
        assertThat(counts(written(Format.JUNIT, false, WARNING))).isEqualTo("2 0 0");
        assertThat(counts(written(Format.JUNIT, true, WARNING))).isEqualTo("2 1 1");
    }

    private static String counts(String junit) throws XPathExpressionException {
        String query = "concat(count(//testcase), ' ', count(//failure), ' ', //testsuite/@failures)";
        return XPathFactory.newInstance().newXPath().evaluate(query, new InputSource(new StringReader(junit)));
    }

    @Test
    void aNearMissIsASlipAndNoMore() {
        List<String> known = List.of("name", "mesh", "health", "x");
        assertThat(NearMiss.closest("nmae", known)).contains("name");
        assertThat(NearMiss.closest("HEALTH", known)).contains("health");
        assertThat(NearMiss.closest("y", known)).isEmpty();
        assertThat(NearMiss.hint("colour", known)).isEmpty();
    }
}
