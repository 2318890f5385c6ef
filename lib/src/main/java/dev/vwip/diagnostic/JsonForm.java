package dev.vwip.diagnostic;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.diagnostic.Diagnostic.Severity;
import java.io.IOException;
import java.io.Writer;

/** A report as our own JSON. */
final class JsonForm {
    private JsonForm() {}

    static ObjectNode of(Report report) {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("files", report.files().size())
                .put("errors", report.count(Severity.ERROR))
                .put("warnings", report.count(Severity.WARNING));
        ArrayNode diagnostics = json.putArray("diagnostics");
        for (Diagnostic finding : report.diagnostics()) {
            diagnostics
                    .addObject()
                    .put("file", finding.file())
                    .put("line", finding.line())
                    .put("column", finding.column())
                    .put("severity", finding.severity().label())
                    .put("rule", finding.rule())
                    .put("message", finding.message());
        }
        return json;
    }

    /** Writes indented ASCII. It copies tokens, since an ObjectMapper is slow to start. */
    static void write(JsonNode tree, Writer out) throws IOException {
        JsonGenerator json = JsonFactory.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build()
                .createGenerator(out)
                .useDefaultPrettyPrinter();
        var tokens = tree.traverse();
        tokens.nextToken();
        json.copyCurrentStructure(tokens);
        json.writeRaw('\n');
        json.flush();
    }
}
