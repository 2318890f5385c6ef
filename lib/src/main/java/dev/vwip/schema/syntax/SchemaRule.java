package dev.vwip.schema.syntax;

import dev.vwip.diagnostic.Diagnostic.Severity;
import java.util.Locale;

/** What validation finds. The names are a promise: docs/reference/schema-language.md lists them. */
public enum SchemaRule {
    ENCODING,
    XML_SYNTAX,
    DOCTYPE,
    LIMIT,
    NO_SCHEMA,
    NOT_FORMATTED,
    UNKNOWN_ELEMENT,
    UNKNOWN_ATTRIBUTE,
    MISSING_ELEMENT,
    MISSING_ATTRIBUTE,
    DUPLICATE_ELEMENT,
    INVALID_VALUE,
    INVALID_VERSION,
    INVALID_NID,
    INVALID_NAME,
    UNKNOWN_TYPE,
    INVALID_TYPE,
    DUPLICATE_NID,
    DUPLICATE_NAME,
    EMPTY_GROUP,
    INVALID_INTERFACE,
    INTERFACE_MISSING,
    INTERFACE_PARTIAL,
    INTERFACE_TYPE,
    INVALID_DEFAULT,
    INVALID_TYPES,
    INVALID_INCLUDE,
    UNRESOLVED_INCLUDE,
    INCLUDE_CYCLE,
    DUPLICATE_STRUCT,
    STRUCT_CYCLE,
    RESERVED_NID,
    RESERVED_NAME,
    STRAY_TEXT(Severity.WARNING),
    BLAT_HREF(Severity.WARNING),
    EMPTY_SCHEMA(Severity.WARNING),
    DUPLICATE_INTERFACE(Severity.WARNING),
    UNRESOLVED_INTERFACE(Severity.WARNING);

    public final Severity severity;

    SchemaRule() {
        this(Severity.ERROR);
    }

    SchemaRule(Severity severity) {
        this.severity = severity;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
