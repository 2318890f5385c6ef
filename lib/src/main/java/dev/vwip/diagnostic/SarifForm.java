package dev.vwip.diagnostic;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A report as a SARIF 2.1.0 log. The section numbers are those of its specification. */
final class SarifForm {
    /** What a finding can point at: a tag, an attribute, or a word. */
    private static final Pattern SUBJECT = Pattern.compile(
            "\\s*+(<(?:[^>\"']++|\"[^\"]*+\"|'[^']*+')*+>|[\\w:.-]++\\s*+=\\s*+(?:\"[^\"]*+\"|'[^']*+')|<?[^\\s<]*+)");

    private static final int LONGEST_SUBJECT = 1000;

    private final Map<UUID, Integer> occurrences = new HashMap<>();

    private SarifForm() {}

    static ObjectNode of(Report report) throws IOException {
        ObjectNode log = JsonNodeFactory.instance.objectNode();
        log.put("$schema", "https://json.schemastore.org/sarif-2.1.0.json").put("version", "2.1.0");
        ObjectNode run = log.putArray("runs").addObject().put("columnKind", "utf16CodeUnits");
        List<String> rules = report.diagnostics().stream()
                .map(Diagnostic::rule)
                .distinct()
                .sorted()
                .toList();
        describe(
                rules,
                run.putObject("tool").putObject("driver").put("name", "vwip").putArray("rules"));
        ArrayNode results = run.putArray("results");
        SarifForm form = new SarifForm();
        for (Diagnostic finding : report.diagnostics()) {
            form.result(
                    finding,
                    results.addObject().put("ruleId", finding.rule()).put("ruleIndex", rules.indexOf(finding.rule())));
        }
        return log;
    }

    /** A program may report rules of its own, of which only the name is known. */
    private static void describe(List<String> rules, ArrayNode descriptors) throws IOException {
        Map<String, RuleHelp> known = RuleHelp.load();
        for (String rule : rules) {
            ObjectNode descriptor = descriptors.addObject().put("id", rule);
            RuleHelp help = known.get(rule);
            if (help != null) {
                message(descriptor, "shortDescription", help.description());
                message(descriptor, "fullDescription", help.description() + " " + help.advice());
                message(descriptor, "help", help.advice());
            }
        }
    }

    private void result(Diagnostic finding, ObjectNode result) {
        String subject = subject(finding);
        result.put("level", finding.severity().label());
        message(result, "message", finding.message());
        ObjectNode location = result.putArray("locations").addObject().putObject("physicalLocation");
        location.putObject("artifactLocation").put("uri", uri(finding.file()));
        location.putObject("region")
                .put("startLine", finding.line())
                .put("startColumn", finding.column())
                .put("endLine", finding.line())
                .put("endColumn", finding.column() + subject.length());
        result.putObject("partialFingerprints").put("finding/v1", fingerprint(finding, subject));
    }

    /** A lone brace would start a placeholder (3.11.5), and {@code [text](target)} would be a link (3.11.6). */
    private static void message(ObjectNode parent, String name, String text) {
        parent.putObject(name)
                .put("text", text.replace("{", "{{").replace("}", "}}").replace("](", "] ("));
    }

    /** The source that a finding points at, as far as it lies on that line. Empty where the line is not at hand. */
    private static String subject(Diagnostic finding) {
        String line = finding.sourceLine();
        int from = Math.max(0, Math.min(line.length(), finding.column() - 1));
        Matcher subject = SUBJECT.matcher(line).region(from, Math.min(line.length(), from + LONGEST_SUBJECT));
        return subject.lookingAt() ? subject.group() : "";
    }

    /** No line or column goes into it, so a finding stays the same one when the text round it is edited. */
    private String fingerprint(Diagnostic finding, String subject) {
        String message = finding.message().replaceAll("\\bline \\d+", "line");
        String identity = String.join("\n", uri(finding.file()), finding.rule(), message, subject.strip());
        UUID hash = UUID.nameUUIDFromBytes(identity.getBytes(UTF_8));
        return hash + ":" + occurrences.merge(hash, 1, Integer::sum);
    }

    private static String uri(String path) {
        File file = new File(path);
        if (file.isAbsolute()) {
            return file.toURI().toASCIIString();
        }
        String encoded = URLEncoder.encode(path.replace(File.separatorChar, '/'), UTF_8);
        return encoded.replace("+", "%20").replace("%2F", "/");
    }
}
