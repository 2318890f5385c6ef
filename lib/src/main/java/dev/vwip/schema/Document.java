package dev.vwip.schema;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.InputFile;
import dev.vwip.schema.check.SchemaFile;
import dev.vwip.schema.check.SchemaLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One vwipschema file, with what is wrong in it. Interfaces are not resolved here: {@link Validator} does that. */
public final class Document {
    /** The most bytes that a schema file may have. */
    public static final int MAX_BYTES = 4 << 20;

    final SchemaFile source;

    Document(SchemaFile source) {
        this.source = source;
    }

    /** Stands for a schema that has no text, such as one from a decoder table. */
    public static Document of(String file, Schema schema) {
        return new Document(SchemaFile.of(file, schema));
    }

    public static Document read(Path file) throws IOException {
        return parse(file.toString(), bytes(file));
    }

    /** Reads bytes as a file of that name, whose includes lie beside it. Faults become diagnostics, never exceptions. */
    public static Document parse(String file, byte[] xml) {
        return new Document(new SchemaLoader().parse(file, xml));
    }

    /** Reads as much of a file as is needed to parse it, or to know that it is too large. */
    public static byte[] bytes(Path file) throws IOException {
        return InputFile.head(file, MAX_BYTES + 1);
    }

    public String file() {
        return source.file();
    }

    /** The structs that this file defines, used or not, each after those that it uses. One with a fault is left out. */
    public List<Type.Struct> structs() {
        return source.structs();
    }

    /** The errors and warnings, sorted, with those of the files that it includes. */
    public List<Diagnostic> diagnostics() {
        return source.diagnostics();
    }

    /** The entity schema; nothing where the document has an error or another target. */
    public Optional<Schema> schema() {
        return source.schema();
    }

    /**
     * The entity schema.
     *
     * @throws BadInputException with the first error
     */
    public Schema requireSchema() {
        if (schema().isPresent()) {
            return schema().get();
        }
        List<Diagnostic> errors = diagnostics().stream()
                .filter(d -> d.severity() == Severity.ERROR)
                .toList();
        if (errors.isEmpty()) {
            String what = source.isTypes() ? " holds types for others to include" : " is an interface";
            throw new BadInputException(file() + what + ", not an entity's schema");
        }
        String more = " (and " + (errors.size() - 1) + " more: see vwip schema validate)";
        throw new BadInputException(errors.get(0) + (errors.size() > 1 ? more : ""));
    }
}
