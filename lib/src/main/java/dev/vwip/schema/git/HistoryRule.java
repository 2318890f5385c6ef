package dev.vwip.schema.git;

import java.util.Locale;

/** What a comparison with a revision finds besides changes. The names are a promise: docs/guides/schema-gate.md lists them. */
public enum HistoryRule {
    SCHEMA_REMOVED,
    OLD_INVALID,
    NOT_COMPARED;

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
