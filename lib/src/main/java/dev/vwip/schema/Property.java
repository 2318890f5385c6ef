package dev.vwip.schema;

/**
 * One value of an entity.
 *
 * @param nid identifies the property across the versions of its schema
 * @param name its key in JSON; properties in different arms of a switch may share one
 * @param semantic what it means to an interface, or empty
 * @param href identifies the type's definition or format, or is empty; it is part of the type
 */
public record Property(int nid, String name, String semantic, Type type, String href) {
    /** Whether the other's values have the same type, {@code href} included. */
    public boolean sameType(Property other) {
        // Equal types print alike and no others do; a record's own equals costs tens of milliseconds at start-up.
        return type.toString().equals(other.type.toString()) && href.equals(other.href);
    }

    /** The type, and its {@code href} where it has one. */
    public String fullType() {
        return href.isEmpty() ? type.toString() : type + " <" + href + ">";
    }

    /** The property as a message names it. */
    @Override
    public String toString() {
        return "'" + name + "' (nid " + nid + ")";
    }
}
