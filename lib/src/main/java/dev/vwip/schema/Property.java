package dev.vwip.schema;

import dev.vwip.schema.check.ModelRules;

/**
 * One value of an entity or of a struct. The {@code with} methods return a copy that differs in one part.
 *
 * @param nid identifies the property across the versions of its schema or struct
 * @param name its key in JSON; properties in different arms of a switch may share one
 * @param semantic what it means to an interface, or empty
 * @param href identifies the type's definition or format, or is empty; it is part of the type
 * @param maxLength the most characters, bytes, elements or entries of a value, or 0 where the schema sets no limit
 * @param defaultHex the bytes of its default in lower-case hex, or empty; {@code Table.defaultOf} gives them as JSON
 * @param doc for people, or empty; it is in no table
 * @param deprecated why it should no longer be used, or empty; it is in no table
 */
public record Property(
        int nid,
        String name,
        String semantic,
        Type type,
        String href,
        int maxLength,
        String defaultHex,
        Visibility visibility,
        Writer writer,
        String doc,
        String deprecated) {
    /** The greatest {@code max-length}. */
    public static final int MAX_LENGTH = 65_535;

    /** Who is sent the value. */
    public enum Visibility {
        ALL,
        OWNER
    }

    /** Who may change the value. */
    public enum Writer {
        OWNER,
        BUBBLE
    }

    /** A property with no options. */
    public Property(int nid, String name, String semantic, Type type, String href) {
        this(nid, name, semantic, type, href, 0, "", Visibility.ALL, Writer.OWNER, "", "");
    }

    public Property withType(Type type) {
        return new Property(
                nid, name, semantic, type, href, maxLength, defaultHex, visibility, writer, doc, deprecated);
    }

    public Property withMaxLength(int maxLength) {
        return new Property(
                nid, name, semantic, type, href, maxLength, defaultHex, visibility, writer, doc, deprecated);
    }

    public Property withDefaultHex(String defaultHex) {
        return new Property(
                nid, name, semantic, type, href, maxLength, defaultHex, visibility, writer, doc, deprecated);
    }

    public Property withAccess(Visibility visibility, Writer writer) {
        return new Property(
                nid, name, semantic, type, href, maxLength, defaultHex, visibility, writer, doc, deprecated);
    }

    public Property withNotes(String doc, String deprecated) {
        return new Property(
                nid, name, semantic, type, href, maxLength, defaultHex, visibility, writer, doc, deprecated);
    }

    public boolean hasDefault() {
        return !defaultHex.isEmpty();
    }

    /** Whether a redacted payload leaves it out, though its group be present. */
    public boolean isOwnerOnly() {
        return visibility == Visibility.OWNER;
    }

    /** Whether the other's values have the same type, {@code href} included. */
    public boolean sameType(Property other) {
        // Equal types print alike and, structs apart, no others do. A record's own equals is slow to start.
        return type.toString().equals(other.type.toString())
                && href.equals(other.href)
                && (!(type.innermost() instanceof Type.Struct)
                        || ModelRules.withoutNotes(type).equals(ModelRules.withoutNotes(other.type)));
    }

    /** The type, and its {@code max-length} and {@code href} where it has them. */
    public String fullType() {
        return type
                + (maxLength == 0 ? "" : " (max-length " + maxLength + ")")
                + (href.isEmpty() ? "" : " <" + href + ">");
    }

    /** The property as a message names it. */
    @Override
    public String toString() {
        return "'" + name + "' (nid " + nid + ")";
    }
}
