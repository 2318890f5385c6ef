package dev.vwip.blat;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.io.Excerpt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The errors found in one document. */
final class Findings {
    private final String file;
    private final List<Diagnostic> found = new ArrayList<>();

    Findings(String file) {
        this.file = file;
    }

    /** Records an error, and stops the reading once there are too many. */
    void add(Place place, String rule, String message) {
        found.add(new Diagnostic(file, place.line(), place.column(), Diagnostic.Severity.ERROR, rule, message, ""));
        if (found.size() == Limits.FINDINGS) {
            throw fatal(place, "too-many-errors", "stopped after " + Limits.FINDINGS + " errors");
        }
    }

    /** Records an error after which nothing more can be read, and returns what to throw. */
    InvalidBlatException fatal(Place place, String rule, String message) {
        found.add(new Diagnostic(file, place.line(), place.column(), Diagnostic.Severity.ERROR, rule, message, ""));
        return failure();
    }

    void requireNone() {
        if (!found.isEmpty()) {
            throw failure();
        }
    }

    private InvalidBlatException failure() {
        return new InvalidBlatException(found.stream()
                .sorted(Comparator.comparingInt(Diagnostic::line).thenComparingInt(Diagnostic::column))
                .toList());
    }

    /** Quotes the start of a document's text. */
    static String quote(String text) {
        return "'" + Excerpt.of(text, 60) + "'";
    }
}
