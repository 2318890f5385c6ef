package dev.vwip.schema;

import dev.vwip.diagnostic.Diagnostic.Severity;
import java.util.Locale;

/** What validation finds. The names are a promise: docs/schema-language.md lists them. */
enum Rule {
    ENCODING,
    XML_SYNTAX,
    DOCTYPE,
    LIMIT,
    NO_SCHEMA,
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
    STRAY_TEXT(Severity.WARNING),
    BLAT_HREF(Severity.WARNING),
    EMPTY_SCHEMA(Severity.WARNING),
    DUPLICATE_INTERFACE(Severity.WARNING),
    UNRESOLVED_INTERFACE(Severity.WARNING);

    final Severity severity;

    Rule() {
        this(Severity.ERROR);
    }

    Rule(Severity severity) {
        this.severity = severity;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
