package dev.vwip.diagnostic;

import static dev.vwip.io.text.Plural.counted;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.diagnostic.Diagnostic.Severity;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.TreeSet;

/**
 * The findings of one run, sorted and without repeats.
 *
 * @param files every file that was checked, the clean ones too
 * @param strict whether a warning fails the run
 */
public record Report(List<String> files, List<Diagnostic> diagnostics, boolean strict) {
    /** The forms that a report is written in. */
    public enum Format {
        /** For people: each finding with its source line and a caret. */
        TEXT,
        JSON,
        /** SARIF 2.1.0, for code scanning. */
        SARIF,
        /** Workflow commands, which GitHub Actions shows as annotations. */
        GITHUB,
        /** JUnit XML, with a test case for each file. */
        JUNIT
    }

    public Report {
        TreeSet<String> named = new TreeSet<>(files);
        for (Diagnostic diagnostic : diagnostics) {
            named.add(diagnostic.file());
        }
        files = List.copyOf(named);
        diagnostics = List.copyOf(new TreeSet<>(diagnostics));
    }

    /** Whether there is an error or, in a strict run, any finding. */
    public boolean failed() {
        return count(Severity.ERROR) > 0 || (strict && !diagnostics.isEmpty());
    }

    public int count(Severity severity) {
        int count = 0;
        for (Diagnostic diagnostic : diagnostics) {
            count += diagnostic.severity() == severity ? 1 : 0;
        }
        return count;
    }

    /** Such as {@code 3 files: 1 error, 0 warnings}. */
    public String summary() {
        return counted(files.size(), "file") + ": " + counted(count(Severity.ERROR), "error") + ", "
                + counted(count(Severity.WARNING), "warning");
    }

    /** Writes UTF-8 and leaves the stream open. Only {@link Format#TEXT} has colour. The summary is not included. */
    public void write(Format format, OutputStream out, boolean colour) throws IOException {
        Writer writer = new OutputStreamWriter(out, UTF_8);
        switch (format) {
            case TEXT -> new TextForm(writer, colour).write(this);
            case JSON -> JsonForm.write(JsonForm.of(this), writer);
            case SARIF -> JsonForm.write(SarifForm.of(this), writer);
            case GITHUB -> CiForms.github(this, writer);
            case JUNIT -> CiForms.junit(this, writer);
        }
        writer.flush();
    }
}
