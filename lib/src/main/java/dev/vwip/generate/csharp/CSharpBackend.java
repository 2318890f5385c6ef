package dev.vwip.generate.csharp;

import static dev.vwip.generate.outline.SourceWriter.quote;

import dev.vwip.generate.outline.Backend;
import dev.vwip.generate.outline.Casing;
import dev.vwip.generate.outline.Outline;
import dev.vwip.generate.outline.Outline.Member;
import dev.vwip.generate.outline.Outline.Options;
import dev.vwip.generate.outline.Outline.Shape;
import dev.vwip.generate.outline.SourceWriter;
import dev.vwip.schema.Type;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes a C# 6 class for each schema. Its structs and enums are in a nested class {@code Types}, since a property and a
 * nested type cannot share a name.
 */
public final class CSharpBackend implements Backend {
    private static final String RUNTIME = "Vwip.cs";
    private static final Set<String> RESERVED = Set.of(
            "Decode",
            "DecodeFrom",
            "DecoderTable",
            "Encode",
            "Equals",
            "Finalize",
            "GetHashCode",
            "GetType",
            "IsRedacted",
            "MemberwiseClone",
            "ReferenceEquals",
            "System",
            "ToString",
            "Types",
            "Vwip");
    private static final Naming NAMING = new Naming(Casing.PASCAL, RESERVED, RESERVED, RESERVED);
    private static final Set<String> KEYWORDS = Set.of("""
            abstract as base bool break byte case catch char checked class const continue decimal default delegate do \
            double else enum event explicit extern false finally fixed float for foreach goto if implicit in int \
            interface internal is lock long namespace new null object operator out override params private protected \
            public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw \
            true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while\
            """.split(" "));

    private final String namespace;
    private final String vwip;
    private final String system;

    /** The namespace may be empty. */
    public CSharpBackend(String namespace) {
        List<String> parts = Arrays.asList(namespace.split("\\."));
        this.namespace = parts.stream()
                .map(part -> KEYWORDS.contains(part) ? "@" + part : part)
                .collect(Collectors.joining("."));
        vwip = parts.contains("Vwip") ? "global::Vwip" : "Vwip";
        system = parts.contains("System") ? "global::System" : "System";
    }

    @Override
    public Naming naming() {
        return NAMING;
    }

    @Override
    public String path(Outline outline) {
        return outline.entity().name() + ".cs";
    }

    @Override
    public Map<String, String> runtime() throws IOException {
        return Map.of(RUNTIME, Backend.resource(CSharpBackend.class, RUNTIME));
    }

    @Override
    public String source(Outline outline) {
        SourceWriter out = new SourceWriter(4).line("// " + outline.header()).blank();
        List<Member> members = outline.shapes().stream()
                .flatMap(shape -> shape.members().stream())
                .toList();
        if (members.stream().anyMatch(Member::isContainer)) {
            out.line("using System.Collections.Generic;").blank();
        }
        if (members.stream().anyMatch(member -> !member.property().deprecated().isEmpty())) {
            out.line("#pragma warning disable 618 // Obsolete properties are still read and written.")
                    .blank();
        }
        if (!namespace.isEmpty()) {
            out.line("namespace " + namespace).open("{");
        }
        entity(out, outline);
        return (namespace.isEmpty() ? out : out.close("}")).toString();
    }

    private void entity(SourceWriter out, Outline outline) {
        String name = outline.entity().name();
        openClass(out, outline.entity());
        summary(out, "The table that this class was generated from.")
                .line("public static readonly %1$s.Table DecoderTable = %1$s.Table.FromBase64(".formatted(vwip))
                .items("    ", outline.tableLiterals(), ");");
        body(out, outline.entity());
        summary(out, "Reads a payload of this version of the schema.")
                .line("public static %1$s Decode(byte[] payload) => new %1$s(DecoderTable.Decode(payload));"
                        .formatted(name));
        summary(out, "Reads a payload of any version, given the table that it was written with.")
                .line("public static %s DecodeFrom(%s.Table sender, byte[] payload) =>".formatted(name, vwip))
                .line("    Decode(DecoderTable.Project(sender, payload));");
        summary(out, "Writes the payload. A property that is needed and null takes its default.")
                .line("public byte[] Encode() => DecoderTable.Encode(this);");
        if (!outline.structs().isEmpty() || !outline.enums().isEmpty()) {
            summary(out, "The structs and enums of the schema.")
                    .line("public static partial class Types")
                    .open("{");
            outline.enums().forEach(options -> enumeration(out, options));
            for (Shape struct : outline.structs()) {
                openClass(out, struct);
                body(out, struct);
                out.close("}");
            }
            out.close("}");
        }
        out.close("}");
    }

    private static void enumeration(SourceWriter out, Options options) {
        summary(out, options.comment()).line("public enum " + options.name()).open("{");
        out.items("", options.constants(Casing.PASCAL), ",").close("}");
    }

    private void openClass(SourceWriter out, Shape shape) {
        summary(out, shape.comment())
                .line("public sealed partial class " + shape.name() + " : " + vwip + ".IWritable")
                .open("{");
    }

    private void body(SourceWriter out, Shape shape) {
        String struct = shape.struct().isEmpty() ? "" : quote(shape.struct());
        summary(out, "Starts with the defaults of the properties that are always present.")
                .line("public %s() : this(DecoderTable.NewState(%s)) { }".formatted(shape.name(), struct));
        out.blank()
                .line("internal %s(%s.State state)".formatted(shape.name(), vwip))
                .open("{");
        shape.members().forEach(member -> out.line(name(shape, member) + " = " + read(member) + ";"));
        if (shape.canBeRedacted()) {
            out.line("IsRedacted = state.IsRedacted;");
        }
        out.close("}");
        for (Member member : shape.members()) {
            summary(out, member.comment());
            if (!member.property().deprecated().isEmpty()) {
                out.line("[" + system + ".Obsolete(" + quote(member.property().deprecated()) + ")]");
            }
            out.line("public " + type(member) + " " + name(shape, member) + " { get; set; }");
        }
        if (shape.canBeRedacted()) {
            summary(out, "Whether the properties that only the object's owner sees are left out.")
                    .line("public bool IsRedacted { get; set; }");
        }
        out.blank()
                .line("void %1$s.IWritable.WriteTo(%1$s.State state)".formatted(vwip))
                .open("{");
        shape.members().forEach(member -> out.line("state[" + member.nid() + "] = " + name(shape, member) + ";"));
        if (shape.canBeRedacted()) {
            out.line("state.IsRedacted = IsRedacted;");
        }
        out.close("}");
    }

    /** No member may have the name of its class. */
    private static String name(Shape shape, Member member) {
        return member.name().equals(shape.name()) ? member.name() + "_Value" : member.name();
    }

    private String read(Member member) {
        String element = type(member.type().innermost(), member.typeName());
        String method = member.type() instanceof Type.ListOf ? "GetList" : member.isContainer() ? "GetMap" : "Get";
        String call = member.type().innermost() instanceof Type.Struct
                ? "state.%s(%d, each => new %s(each))".formatted(method, member.nid(), element)
                : "state.%s<%s>(%d)".formatted(method, member.isContainer() ? element : type(member), member.nid());
        return member.isContainer() && member.always() ? call + " ?? new " + type(member) + "()" : call;
    }

    private String type(Member member) {
        Type type = member.type();
        String name = type(type, member.typeName());
        boolean isReference =
                member.isContainer() || type instanceof Type.Struct || name.endsWith("[]") || name.equals("string");
        return member.always() || isReference ? name : name + "?";
    }

    private String type(Type type, String typeName) {
        if (type instanceof Type.Plain plain) {
            return switch (plain) {
                case BOOL -> "bool";
                case INT8 -> "sbyte";
                case INT16 -> "short";
                case INT32 -> "int";
                case INT64 -> "long";
                case UINT8 -> "byte";
                case UINT16 -> "ushort";
                case UINT32, COLOR -> "uint";
                case UINT64 -> "ulong";
                case FLOAT32 -> "float";
                case FLOAT64 -> "double";
                case UUID -> system + ".Guid";
                case BYTES -> "byte[]";
                case STRING, MESH, ANIMATION, SOUND, JSON -> "string";
            };
        } else if (type instanceof Type.ListOf list) {
            return "List<" + type(list.element(), typeName) + ">";
        } else if (type instanceof Type.MapOf map) {
            return "Dictionary<string, " + type(map.element(), typeName) + ">";
        } else if (type instanceof Type.Vector vector) {
            return type(vector.component(), "") + "[]";
        }
        return type instanceof Type.Quat ? "float[]" : type instanceof Type.Range ? "double" : "Types." + typeName;
    }

    private static SourceWriter summary(SourceWriter out, String text) {
        return summary(out, List.of(text));
    }

    private static SourceWriter summary(SourceWriter out, List<String> paragraphs) {
        List<String> escaped =
                paragraphs.stream().map(SourceWriter::escapeMarkup).toList();
        List<String> lines = out.blank().wrap(escaped, "/// <summary></summary>".length());
        if (lines.size() == 1) {
            return out.line("/// <summary>" + lines.get(0) + "</summary>");
        }
        out.line("/// <summary>");
        out.wrap(escaped, "/// ".length()).forEach(line -> out.line("/// " + (line.isEmpty() ? "<para/>" : line)));
        return out.line("/// </summary>");
    }
}
