package dev.vwip.generate.java;

import dev.vwip.generate.outline.Casing;
import dev.vwip.generate.outline.NameScope;
import dev.vwip.generate.outline.Outline;
import dev.vwip.generate.outline.Outline.Member;
import dev.vwip.generate.outline.Outline.Options;
import dev.vwip.generate.outline.Outline.Shape;
import dev.vwip.generate.outline.SourceWriter;
import dev.vwip.schema.Type;
import dev.vwip.table.PayloadReader;
import dev.vwip.table.PayloadWriter;
import dev.vwip.table.Scale;
import dev.vwip.table.Table;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/** Writes the class of one schema, with its structs and enums nested in it. */
final class JavaClassText {
    private final SourceWriter out = new SourceWriter(4);
    private final Outline outline;
    private final JavaImports imports;
    /** A field would hide a type or a package of its name. */
    private final List<String> noField = new ArrayList<>(List.of("redacted", "java", "dev"));

    JavaClassText(Outline outline, JavaImports imports) {
        this.outline = outline;
        this.imports = imports;
        noField.addAll(JavaBackend.KEYWORDS);
        outline.enums().forEach(options -> noField.add(options.name()));
        outline.shapes().forEach(shape -> noField.add(shape.name()));
    }

    String write() {
        Shape entity = outline.entity();
        String table = imports.of(Table.class);
        javadoc(entity.comment(), "").open("public final class " + entity.name() + " {");
        javadoc("The table that this class was generated from.")
                .line("public static final %1$s TABLE = %1$s.fromBytes(%2$s.getDecoder().decode(%3$s.join(\"\","
                        .formatted(table, imports.of(Base64.class), imports.of(String.class)))
                .items("        ", outline.tableLiterals(), ")));");
        body(entity);
        outline.enums().forEach(this::enumeration);
        for (Shape struct : outline.structs()) {
            javadoc(struct.comment(), "").open("public static final class " + struct.name() + " {");
            body(struct);
            out.close("}");
        }
        return out.close("}").toString();
    }

    private void enumeration(Options options) {
        javadoc(options.comment(), "").open("public enum " + options.name() + " {");
        out.items("", options.constants(Casing.UPPER_SNAKE), ";").blank();
        out.line("private static final " + options.name() + "[] byCode = values();")
                .close("}");
    }

    private void body(Shape shape) {
        Map<Integer, JavaValue> values = fields(shape);
        JavaPayloadCode code = new JavaPayloadCode(out, shape, values, imports.of(PayloadWriter.class));
        constructor(shape, values);
        readingConstructor(shape, code);
        if (shape.struct().isEmpty()) {
            codec(shape.name());
        }
        out.blank().open("private void write(" + imports.of(PayloadWriter.class) + " out) {");
        code.write();
        out.close("}");
        values.values().forEach(value -> accessors(shape, value));
        if (shape.canBeRedacted()) {
            javadoc("Whether the properties that only the object's owner sees are left out.");
            method("boolean isRedacted()", "return redacted;");
            method(shape.name() + " setRedacted(boolean redacted)", "this.redacted = redacted;", "return this;");
        }
    }

    /** Declares the constants and the fields, and returns the values by nid. */
    private Map<Integer, JavaValue> fields(Shape shape) {
        NameScope scope = new NameScope(noField);
        Map<Integer, JavaValue> values = new LinkedHashMap<>();
        out.blank();
        for (Member member : shape.members()) {
            String name = member.property().name();
            String scale = "";
            if (JavaValue.scalar(member.type()) instanceof Type.Range range) {
                scale = scope.claim(Casing.UPPER_SNAKE.of(name + " scale"), member.nid());
                String steps = range.steps() + (range.steps() > Integer.MAX_VALUE ? "L" : "");
                out.line("private static final %1$s %2$s = %1$s.of(%3$s, %4$s, %5$s);"
                        .formatted(
                                imports.of(Scale.class),
                                scale,
                                JavaValue.literal(range.min()),
                                JavaValue.literal(range.max()),
                                steps));
            }
            values.put(
                    member.nid(),
                    new JavaValue(outline, imports, member, scope.claim(Casing.CAMEL.of(name), member.nid()), scale));
        }
        out.blank();
        values.values().forEach(value -> out.line("private " + value.fieldType() + " " + value.field() + ";"));
        if (shape.canBeRedacted()) {
            out.line("private boolean redacted;");
        }
        return values;
    }

    private void constructor(Shape shape, Map<Integer, JavaValue> values) {
        List<String> statements = new ArrayList<>();
        for (JavaValue value : values.values()) {
            Member member = value.member();
            if (member.always() && member.property().hasDefault()) {
                statements.add("this." + value.field() + " = " + value.defaultValue() + ";");
            } else if (member.always() && member.isContainer()) {
                Class<?> empty = member.type() instanceof Type.ListOf ? ArrayList.class : LinkedHashMap.class;
                statements.add("this." + value.field() + " = new " + imports.of(empty) + "<>();");
            }
        }
        javadoc("Starts with the defaults of the properties that are always present.");
        method(shape.name() + "()", statements.toArray(String[]::new));
    }

    /** An entity makes its own reader, which the JIT compiler can then keep in registers whatever else it inlines. */
    private void readingConstructor(Shape shape, JavaPayloadCode code) {
        String reader = imports.of(PayloadReader.class);
        if (shape.struct().isEmpty()) {
            out.blank().open("private " + shape.name() + "(byte[] payload) {");
            out.line(reader + " in = new " + reader + "(TABLE, payload);");
        } else {
            out.blank().open("private " + shape.name() + "(" + reader + " in) {");
        }
        code.read();
        out.close("}");
    }

    private void codec(String name) {
        String writer = imports.of(PayloadWriter.class);
        javadoc("Reads a payload of this version of the schema.");
        method("static " + name + " decode(byte[] payload)", "return new " + name + "(payload);");
        javadoc("Reads a payload of any version, given the table that it was written with.");
        method(
                "static " + name + " decodeFrom(" + imports.of(Table.class) + " sender, byte[] payload)",
                "return decode(TABLE.project(sender, payload));");
        javadoc("Writes the payload. A property that is needed and not set takes its default.");
        method("byte[] encode()", writer + " out = new " + writer + "();", "write(out);", "return out.toBytes();");
        javadoc("Writes the payload into an array, and returns its length.");
        method(
                "int encode(byte[] bytes, int offset)",
                writer + " out = new " + writer + "(bytes, offset);",
                "write(out);",
                "return out.length();");
    }

    private void accessors(Shape shape, JavaValue value) {
        Member member = value.member();
        String field = value.field();
        String name = member.name();
        String deprecated = member.property().deprecated();
        javadoc(member.comment(), deprecated);
        deprecation(deprecated).open("public " + value.type() + " get" + name + "() {");
        if (!member.always()) {
            String absent = SourceWriter.quote(member.property().name() + " is absent");
            out.open("if (" + field + " == null) {")
                    .line("throw new " + imports.of(NoSuchElementException.class) + "(" + absent + ");")
                    .close("}");
        }
        out.line("return " + field + ";").close("}").blank();
        deprecation(deprecated);
        method(
                shape.name() + " set" + name + "(" + value.type() + " " + field + ")",
                "this." + field + " = " + field + ";",
                "return this;");
        if (!member.always()) {
            method("boolean has" + name + "()", "return " + field + " != null;");
            method(shape.name() + " clear" + name + "()", field + " = null;", "return this;");
        }
    }

    private SourceWriter deprecation(String reason) {
        return reason.isEmpty() ? out : out.line("@" + imports.of(Deprecated.class));
    }

    private void method(String signature, String... statements) {
        if (statements.length == 0) {
            out.line("public " + signature + " {}").blank();
            return;
        }
        out.open("public " + signature + " {");
        List.of(statements).forEach(out::line);
        out.close("}").blank();
    }

    private SourceWriter javadoc(String text) {
        return javadoc(List.of(text), "");
    }

    private SourceWriter javadoc(List<String> paragraphs, String deprecated) {
        List<String> escaped = new ArrayList<>();
        paragraphs.forEach(text -> escaped.add((escaped.isEmpty() ? "" : "<p>") + escape(text)));
        if (!deprecated.isEmpty()) {
            escaped.add("@deprecated " + escape(deprecated));
        }
        return out.blank().starredComment(escaped);
    }

    /** The compiler reads a backslash and a {@code u} as an escape even in a comment. */
    private static String escape(String text) {
        return SourceWriter.escapeMarkup(text)
                .replace("*/", "*&#47;")
                .replace("@", "&#64;")
                .replace("\\", "&#92;");
    }
}
