package dev.vwip.diagnostic;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.vwip.diagnostic.Diagnostic.Severity;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A report as our own JSON, or as SARIF. */
final class JsonForms {
    private final JsonGenerator json;

    JsonForms(Writer out) throws IOException {
        json = JsonFactory.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build()
                .createGenerator(out)
                .useDefaultPrettyPrinter();
    }

    void plain(Report report) throws IOException {
        json.writeStartObject();
        json.writeNumberField("files", report.files().size());
        json.writeNumberField("errors", report.count(Severity.ERROR));
        json.writeNumberField("warnings", report.count(Severity.WARNING));
        json.writeArrayFieldStart("diagnostics");
        for (Diagnostic finding : report.diagnostics()) {
            plain(finding);
        }
        finish();
    }

    private void plain(Diagnostic finding) throws IOException {
        json.writeStartObject();
        json.writeStringField("file", finding.file());
        json.writeNumberField("line", finding.line());
        json.writeNumberField("column", finding.column());
        json.writeStringField("severity", finding.severity().label());
        json.writeStringField("rule", finding.rule());
        json.writeStringField("message", finding.message());
        json.writeEndObject();
    }

    void sarif(Report report) throws IOException {
        json.writeStartObject();
        json.writeStringField("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
        json.writeStringField("version", "2.1.0");
        json.writeArrayFieldStart("runs");
        json.writeStartObject();
        json.writeStringField("columnKind", "utf16CodeUnits");
        tool(report.diagnostics().stream()
                .map(Diagnostic::rule)
                .distinct()
                .sorted()
                .toList());
        json.writeArrayFieldStart("results");
        for (Diagnostic finding : report.diagnostics()) {
            result(finding);
        }
        finish();
    }

    private void tool(List<String> rules) throws IOException {
        json.writeObjectFieldStart("tool");
        json.writeObjectFieldStart("driver");
        json.writeStringField("name", "vwip");
        json.writeArrayFieldStart("rules");
        for (String rule : rules) {
            json.writeStartObject();
            json.writeStringField("id", rule);
            json.writeEndObject();
        }
        close(3);
    }

    private void result(Diagnostic finding) throws IOException {
        json.writeStartObject();
        json.writeStringField("ruleId", finding.rule());
        json.writeStringField("level", finding.severity().label());
        json.writeObjectFieldStart("message");
        json.writeStringField("text", finding.message());
        json.writeEndObject();
        json.writeArrayFieldStart("locations");
        location(finding);
        close(2);
    }

    private void location(Diagnostic finding) throws IOException {
        json.writeStartObject();
        json.writeObjectFieldStart("physicalLocation");
        json.writeObjectFieldStart("artifactLocation");
        json.writeStringField("uri", uri(finding.file()));
        json.writeEndObject();
        json.writeObjectFieldStart("region");
        json.writeNumberField("startLine", finding.line());
        json.writeNumberField("startColumn", finding.column());
        close(3);
    }

    private static String uri(String path) {
        File file = new File(path);
        if (file.isAbsolute()) {
            return file.toURI().toASCIIString();
        }
        String encoded = URLEncoder.encode(path.replace(File.separatorChar, '/'), StandardCharsets.UTF_8);
        return encoded.replace("+", "%20").replace("%2F", "/");
    }

    private void close(int levels) throws IOException {
        for (int i = 0; i < levels; i++) {
            if (json.getOutputContext().inArray()) {
                json.writeEndArray();
            } else {
                json.writeEndObject();
            }
        }
    }

    private void finish() throws IOException {
        close(json.getOutputContext().getNestingDepth());
        json.writeRaw('\n');
        json.flush();
    }
}
