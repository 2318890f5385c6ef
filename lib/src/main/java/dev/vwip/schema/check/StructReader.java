package dev.vwip.schema.check;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Type;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.schema.syntax.SchemaXml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the structs of one document, each when it is first used, so that their order in the file does not matter. It
 * also knows those of the included files.
 */
final class StructReader implements TypeReader.Structs {
    private final FileFindings findings;
    private final Supplier<DefaultEncoder> defaults;
    private final Map<String, SchemaXml.Body> declared = new LinkedHashMap<>();
    private final Map<String, StructDefinition> definitions = new LinkedHashMap<>();
    /** The structs that are being read, each used by the one before. */
    private final List<String> open = new ArrayList<>();

    private final ReservedReader reservations;
    /** False where some structs could not be read, so that any name may be one of them. */
    private boolean complete = true;

    StructReader(FileFindings findings, Supplier<DefaultEncoder> defaults) {
        this.findings = findings;
        this.defaults = defaults;
        reservations = new ReservedReader(findings);
    }

    /** A reader for a root or a struct that may use these structs. */
    GroupReader groupReader(boolean ofInterface) {
        return new GroupReader(
                findings, ofInterface, new PropertyReader(findings, ofInterface, this, defaults), reservations);
    }

    /** Takes the structs of an included file, which is null where it could not be read. */
    void include(SchemaXml.Leaf element, @Nullable SchemaFile file) {
        complete &= file != null && !file.failed();
        if (file != null && file.content != null) {
            file.content.structs().forEach((name, definition) -> {
                StructDefinition earlier = definitions.putIfAbsent(name, definition);
                if (earlier != null
                        && !earlier.element().equals(definition.element())
                        && !Objects.equals(earlier.type(), definition.type())) {
                    String message = "the struct '" + name + "' is defined at " + earlier.place() + " and at "
                            + definition.place();
                    findings.atAttribute(element, "href", SchemaRule.DUPLICATE_STRUCT, message);
                }
            });
        }
    }

    /** Reads a document's own structs, and returns them after the included ones. */
    Map<String, StructDefinition> read(List<SchemaXml.Body> elements) {
        for (SchemaXml.Body element : elements) {
            if (declared.size() == Schema.MAX_PROPERTIES) {
                findings.atTag(
                        element, SchemaRule.LIMIT, "a file may have " + Schema.MAX_PROPERTIES + " structs at most");
                complete = false;
                break;
            }
            declare(element);
        }
        for (String name : declared.keySet()) {
            define(name);
        }
        return definitions;
    }

    private void declare(SchemaXml.Body element) {
        String name = element.attribute("name");
        if (name == null) {
            findings.atTag(element, SchemaRule.MISSING_ATTRIBUTE, "<struct> needs a name, such as name=\"slot\"");
            return;
        }
        try {
            StructDefinition included = definitions.get(ModelRules.checkStructName(name));
            SchemaXml.Body earlier = included == null ? declared.putIfAbsent(name, element) : null;
            if (included != null || earlier != null) {
                String where = included != null
                        ? "at " + included.place()
                        : "on " + findings.lineOf(Objects.requireNonNull(earlier));
                findings.atAttribute(
                        element,
                        "name",
                        SchemaRule.DUPLICATE_STRUCT,
                        "the struct '" + name + "' is already defined " + where);
            }
        } catch (BadInputException e) {
            findings.atAttribute(element, "name", SchemaRule.INVALID_NAME, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public boolean has(String name) {
        return !complete || declared.containsKey(name) || definitions.containsKey(name);
    }

    @Override
    public List<String> names() {
        List<String> names = new ArrayList<>(declared.keySet());
        definitions.keySet().stream()
                .filter(name -> !declared.containsKey(name))
                .forEach(names::add);
        return names;
    }

    @Override
    public Type.@Nullable Struct use(String name, SchemaXml.Leaf at) {
        if (open.contains(name)) {
            String chain = String.join(" -> ", open.subList(open.indexOf(name), open.size())) + " -> " + name;
            findings.atText(at, SchemaRule.STRUCT_CYCLE, "the struct '" + name + "' holds itself: " + chain);
            return null;
        }
        if (open.size() == Type.Struct.MAX_DEPTH) {
            findings.atText(
                    at,
                    SchemaRule.LIMIT,
                    "structs may nest " + open.size() + " deep at most, and '" + name + "' lies deeper in '"
                            + open.get(0) + "'");
            return null;
        }
        define(name);
        StructDefinition definition = definitions.get(name);
        return definition == null ? null : definition.type();
    }

    private void define(String name) {
        SchemaXml.Body element = declared.get(name);
        if (element == null || definitions.containsKey(name)) {
            return;
        }
        if (element.isEmpty()) {
            findings.atTag(element, SchemaRule.EMPTY_GROUP, "<struct> holds no property; fill it or remove it");
        }
        open.add(name);
        GroupReader.Body body = groupReader(false).read(element);
        open.remove(name);
        Type.Struct type = null;
        try {
            type = body.sound() && !element.isEmpty()
                    ? new Type.Struct(name, body.group(), body.doc(), body.reserved())
                    : null;
        } catch (BadInputException e) {
            findings.atTag(element, SchemaRule.LIMIT, "the struct '" + name + "' is too large: " + e.getMessage());
        }
        definitions.put(name, new StructDefinition(findings, element, body.elements(), type));
    }
}
