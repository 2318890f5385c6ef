package dev.vwip.blat;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.io.BadInputException;
import java.util.List;

/** A document that is not valid BLAT. The message is its first error. */
public final class InvalidBlatException extends BadInputException {
    private final List<Diagnostic> diagnostics;

    InvalidBlatException(List<Diagnostic> diagnostics) {
        super(describe(diagnostics.get(0), diagnostics.size() - 1));
        this.diagnostics = diagnostics;
    }

    /** Every error, in the document's order. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    private static String describe(Diagnostic first, int others) {
        return first.file() + ":" + first.line() + ":" + first.column() + ": " + first.message()
                + (others == 0 ? "" : " (and " + others + " more)");
    }
}
