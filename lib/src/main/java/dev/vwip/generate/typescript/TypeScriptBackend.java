package dev.vwip.generate.typescript;

import static dev.vwip.generate.outline.SourceWriter.quote;
import static java.util.stream.Collectors.joining;

import dev.vwip.generate.outline.Backend;
import dev.vwip.generate.outline.Casing;
import dev.vwip.generate.outline.NameScope;
import dev.vwip.generate.outline.Outline;
import dev.vwip.generate.outline.Outline.Member;
import dev.vwip.generate.outline.Outline.Options;
import dev.vwip.generate.outline.Outline.Shape;
import dev.vwip.generate.outline.SourceWriter;
import dev.vwip.schema.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a module for each schema: interfaces for plain objects, and a codec with the name of the entity's interface. */
public final class TypeScriptBackend implements Backend {
    private static final String RUNTIME = "vwip.ts";
    /** Every object inherits the reserved members, so one of them would never seem absent. */
    private static final Naming NAMING = new Naming(
            Casing.CAMEL,
            Set.of("Map", "Omit", "Uint8Array"),
            Set.of(
                    "constructor",
                    "hasOwnProperty",
                    "isPrototypeOf",
                    "propertyIsEnumerable",
                    "toLocaleString",
                    "toString",
                    "valueOf"),
            Set.of("Vwip"));

    @Override
    public Naming naming() {
        return NAMING;
    }

    @Override
    public String path(Outline outline) {
        return Outline.stem(outline.file()) + ".ts";
    }

    @Override
    public String source(Outline outline) {
        return new ModuleText(outline).write();
    }

    @Override
    public Map<String, String> runtime() throws IOException {
        return Map.of(RUNTIME, Backend.resource(TypeScriptBackend.class, RUNTIME));
    }

    private static final class ModuleText {
        private final SourceWriter out = new SourceWriter(2);
        private final Outline outline;
        private final NameScope names;
        /** By the name of a shape, the type that {@code encode} takes for it, where defaults make that looser. */
        private final Map<String, String> inits = new HashMap<>();

        ModuleText(Outline outline) {
            this.outline = outline;
            names = new NameScope(Stream.concat(
                            outline.shapes().stream().map(Shape::name),
                            outline.enums().stream().map(Options::name))
                    .toList());
        }

        String write() {
            out.line("// " + outline.header()).blank().line("import * as vwip from \"./vwip.js\";");
            outline.enums().forEach(this::union);
            for (Shape shape : outline.shapes()) {
                shape(shape);
                init(shape);
            }
            codec();
            return out.toString();
        }

        private void union(Options options) {
            List<String> words =
                    options.words().stream().map(SourceWriter::quote).toList();
            String start = "export type " + options.name() + " =";
            String line = start + " " + String.join(" | ", words) + ";";
            out.blank();
            comment(options.comment(), "");
            out.line(line.length() <= 120 ? line : start + "\n  | " + String.join("\n  | ", words) + ";");
        }

        private void shape(Shape shape) {
            out.blank();
            comment(shape.comment(), "");
            out.open("export interface " + shape.name() + " {");
            shape.members().forEach(member -> member(member, member.always(), member.typeName()));
            if (shape.canBeRedacted()) {
                comment(List.of("True where the properties that only the object's owner sees are left out."), "");
                out.line("$redacted?: boolean;");
            }
            if (shape.members().isEmpty()) {
                out.line("[key: string]: never;");
            }
            out.close("}");
        }

        private void init(Shape shape) {
            List<Member> looser = shape.members().stream()
                    .filter(member ->
                            (member.always() && member.property().hasDefault()) || inits.containsKey(member.typeName()))
                    .toList();
            if (looser.isEmpty()) {
                return;
            }
            String name = names.claim(shape.name() + "Init");
            String keys = looser.stream().map(member -> quote(member.name())).collect(joining(" | "));
            out.blank()
                    .starredComment(List.of("{@link " + shape.name() + "}, where what has a default may be left out."));
            out.open("export interface %s extends %s<%s, %s> {".formatted(name, global("Omit"), shape.name(), keys));
            for (Member member : looser) {
                boolean needed = member.always() && !member.property().hasDefault();
                member(member, needed, inits.getOrDefault(member.typeName(), member.typeName()));
            }
            out.close("}");
            inits.put(shape.name(), name);
        }

        private void member(Member member, boolean needed, String typeName) {
            comment(member.comment(), member.property().deprecated());
            out.line(member.name() + (needed ? ": " : "?: ") + type(member.type(), typeName) + ";");
        }

        private void codec() {
            String name = outline.entity().name();
            String types = name + (inits.containsKey(name) ? ", " + inits.get(name) : "");
            out.blank().starredComment(List.of("Reads and writes the payloads of {@link " + name + "}."));
            out.open("export const " + name + " = vwip.codec<" + types + ">(");
            out.open("[").items("", outline.tableLiterals(), ",").close("],");
            List<String> keys = new ArrayList<>();
            for (Shape shape : outline.shapes()) {
                for (Member member : shape.members()) {
                    long namesakes = shape.members().stream()
                            .filter(other -> other.property()
                                    .name()
                                    .equals(member.property().name()))
                            .count();
                    if (namesakes > 1 || !member.name().equals(member.property().name())) {
                        String key = shape.struct().isEmpty()
                                ? "" + member.nid()
                                : quote(shape.struct() + "#" + member.nid());
                        keys.add(key + ": " + quote(member.name()));
                    }
                }
            }
            if (!keys.isEmpty()) {
                out.open("{").items("", keys, ",").close("},");
            }
            out.close(");");
        }

        private String type(Type type, String typeName) {
            if (type instanceof Type.Plain plain) {
                return switch (plain) {
                    case BOOL -> "boolean";
                    case INT64, UINT64 -> "bigint";
                    case INT8, INT16, INT32, UINT8, UINT16, UINT32, FLOAT32, FLOAT64, COLOR -> "number";
                    case BYTES -> global("Uint8Array");
                    case UUID, STRING, MESH, ANIMATION, SOUND, JSON -> "string";
                };
            } else if (type instanceof Type.ListOf list) {
                return type(list.element(), typeName) + "[]";
            } else if (type instanceof Type.MapOf map) {
                return global("Map") + "<string, " + type(map.element(), typeName) + ">";
            } else if (type instanceof Type.Vector vector) {
                return "vwip.Vec" + vector.size();
            }
            return type instanceof Type.Quat ? "vwip.Quat" : type instanceof Type.Range ? "number" : typeName;
        }

        private String global(String name) {
            return name.equals(outline.entity().name()) ? "globalThis." + name : name;
        }

        private void comment(List<String> paragraphs, String deprecated) {
            out.starredComment(Stream.concat(
                            paragraphs.stream().map(ModuleText::escape),
                            deprecated.isEmpty() ? Stream.empty() : Stream.of("@deprecated " + escape(deprecated)))
                    .toList());
        }

        private static String escape(String text) {
            return text.replace("*/", "*\\/").replace("@", "\\@");
        }
    }
}
