package dev.vwip.blat.xml;

import dev.vwip.blat.model.BlatLimits;
import dev.vwip.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The errors found in one document. */
public final class XmlErrors {
    private final String file;
    private final List<Diagnostic> found = new ArrayList<>();

    /** Ends the reading of a document that has errors. The public API tells of it as its own exception. */
    public static final class Invalid extends RuntimeException {
        public final List<Diagnostic> diagnostics;

        private Invalid(List<Diagnostic> diagnostics) {
            this.diagnostics = diagnostics;
        }
    }

    XmlErrors(String file) {
        this.file = file;
    }

    /** Records an error, and stops the reading once there are too many. */
    void add(LineAndColumn place, String rule, String message) {
        found.add(new Diagnostic(file, place.line(), place.column(), Diagnostic.Severity.ERROR, rule, message, ""));
        if (found.size() == BlatLimits.FINDINGS) {
            throw fatal(place, "too-many-errors", "stopped after " + BlatLimits.FINDINGS + " errors");
        }
    }

    /** Records an error after which nothing more can be read, and returns what to throw. */
    Invalid fatal(LineAndColumn place, String rule, String message) {
        found.add(new Diagnostic(file, place.line(), place.column(), Diagnostic.Severity.ERROR, rule, message, ""));
        return failure();
    }

    void requireNone() {
        if (!found.isEmpty()) {
            throw failure();
        }
    }

    private Invalid failure() {
        return new Invalid(found.stream()
                .sorted(Comparator.comparingInt(Diagnostic::line).thenComparingInt(Diagnostic::column))
                .toList());
    }
}
