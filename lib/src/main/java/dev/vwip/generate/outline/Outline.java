package dev.vwip.generate.outline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.table.Table;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;

/**
 * A schema as the types that stand for it, with every name settled and every comment worded.
 *
 * @param file the name of the schema's file, without its folder
 * @param structs each after those that it uses
 */
public record Outline(String file, Table table, Shape entity, List<Shape> structs, List<Options> enums) {
    /**
     * The type of the entity or of a struct.
     *
     * @param struct its name in the schema, or empty for the entity
     * @param comment paragraphs of plain text
     * @param members in the order of their nids
     */
    public record Shape(String name, String struct, List<String> comment, Group root, List<Member> members) {
        public boolean canBeRedacted() {
            return members.stream().anyMatch(member -> member.property().isOwnerOnly());
        }
    }

    /**
     * A property.
     *
     * @param always whether every payload has it
     * @param typeName the name of its struct or enum, or of that of its elements; else empty
     */
    public record Member(String name, Property property, boolean always, String typeName, List<String> comment) {
        public int nid() {
            return property.nid();
        }

        public Type type() {
            return property.type();
        }

        public boolean isContainer() {
            return type() instanceof Type.ListOf || type() instanceof Type.MapOf;
        }

        public JsonNode defaultValue() {
            return Table.defaultOf(property).orElseThrow();
        }
    }

    /** An enum, whose words are in the order of their codes. */
    public record Options(String name, List<String> comment, List<String> words) {
        /** An identifier for each word. */
        public List<String> constants(Casing casing) {
            NameScope scope = new NameScope(List.of());
            return words.stream().map(word -> scope.claim(casing.of(word))).toList();
        }
    }

    /** The file's name without its extension. */
    public static String stem(String file) {
        return file.replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    /** The structs, and then the entity. */
    public List<Shape> shapes() {
        return Stream.concat(structs.stream(), Stream.of(entity)).toList();
    }

    /** The text of the file's first line. */
    public String header() {
        return Backend.MARK + " from " + file.replaceAll("[^\\p{L}\\p{N} ._-]", "?") + ". Do not edit.";
    }

    /** The table in Base64, as string literals that each fit a line. */
    public List<String> tableLiterals() {
        return Base64.getMimeEncoder(96, new byte[] {'\n'})
                .encodeToString(table.toBytes())
                .lines()
                .map(line -> '"' + line + '"')
                .toList();
    }
}
