package dev.vwip.schema;

import java.util.Locale;

/**
 * A difference between two versions of a schema that matters to somebody.
 *
 * @param nid the property of the new version that it is about, or 0
 * @param struct the struct of the new version that has this nid, or empty for the root
 */
public record Change(Kind kind, int nid, String message, Breaks breaks, String struct) {
    /** A change in the root. */
    public Change(Kind kind, int nid, String message, Breaks breaks) {
        this(kind, nid, message, breaks, "");
    }

    /** The names of these are the rules of {@code vwip schema compat}. */
    public enum Kind {
        TYPE_CHANGED,
        SEMANTIC_CHANGED,
        REQUIRED_ADDED,
        REQUIRED_REMOVED,
        MADE_REQUIRED,
        MADE_OPTIONAL,
        ARM_ADDED,
        ARM_REMOVED,
        ARMS_CHANGED,
        NID_REUSED,
        NAME_REUSED,
        INTERFACE_REMOVED,
        RENAMED,
        VERSION_UNCHANGED,
        VERSION_DECREASED,
        ID_CHANGED,
        MADE_PRIVATE,
        ACCESS_CHANGED,
        DEFAULT_CHANGED,
        NOT_RESERVED,
        STRUCT_REMOVED;

        /** Such as {@code type-changed}. */
        public String rule() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        /** Whether it is about the versioning itself, and so fails whatever {@code compatible} claims. */
        boolean alwaysFails() {
            return this == VERSION_UNCHANGED || this == VERSION_DECREASED || this == ID_CHANGED;
        }
    }

    /** Who can be sent something that they cannot read. */
    public enum Breaks {
        NOBODY,
        /** Those on the old version, reading payloads of the new. */
        OLD_READERS,
        /** Those on the new version, reading payloads of the old. */
        NEW_READERS,
        BOTH
    }
}
