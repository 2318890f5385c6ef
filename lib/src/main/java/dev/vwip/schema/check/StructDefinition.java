package dev.vwip.schema.check;

import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.SchemaXml;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A struct, and where it stands.
 *
 * @param findings those of its own file
 * @param type null where it has a fault, which has been reported
 */
public record StructDefinition(
        FileFindings findings,
        SchemaXml.Body element,
        Map<Property, SchemaXml.Member> elements,
        Type.@Nullable Struct type) {
    String place() {
        return findings.file + ", " + findings.lineOf(element);
    }
}
