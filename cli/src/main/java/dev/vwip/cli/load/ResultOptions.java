package dev.vwip.cli.load;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.io.file.OutputFile;
import dev.vwip.load.LoadResult;
import dev.vwip.load.Threshold;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a result is judged, and where it goes. */
final class ResultOptions {
    private enum Format {
        TEXT,
        JSON,
        JUNIT
    }

    @Option(
            names = "--threshold",
            paramLabel = "EXPR",
            converter = Converters.ToThreshold.class,
            description =
                    "A condition to meet, such as 'latency.p99<100ms' or 'delivered>=0.99'. Quote it for the shell."
                            + " One with no samples fails.")
    private List<Threshold> thresholds = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "text|json|junit",
            description = "The form of the summary. The default is text; junit has a test case for each threshold.")
    private Format format = Format.TEXT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.json",
            description = "Also write the result as JSON, for `vwip load merge` and `vwip load compare`.")
    private @Nullable Path output;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also write one page with plots over time.")
    private @Nullable Path report;

    @Option(
            names = "--baseline",
            paramLabel = "FILE.json",
            description =
                    "An earlier result, which --report shows beside this one. It does not change the exit status.")
    private @Nullable Path baselineFile;

    @Mixin
    private ToleranceOption tolerance;

    private @Nullable LoadResult baseline;

    static LoadResult read(Path file, Console console) throws IOException {
        try (InputStream in = console.open(file)) {
            return LoadResult.read(file.toString(), in);
        }
    }

    /** Reads it before the run, whose result it would lose. Throws {@link IllegalArgumentException} if it has no use. */
    void readBaseline(Console console) throws IOException {
        if (baselineFile != null && report == null) {
            throw new IllegalArgumentException("--baseline goes with --report; `vwip load compare` judges two results");
        }
        baseline = baselineFile == null ? null : read(baselineFile, console);
    }

    List<Threshold> thresholds() {
        return thresholds;
    }

    /** Finds an unwritable path before the run, whose result it would lose. */
    void checkPaths() throws IOException {
        for (Path file : Stream.of(output, report).filter(Objects::nonNull).toList()) {
            if (!Console.isStandard(file)
                    && (!Files.exists(file) || Files.isRegularFile(file) || Files.isDirectory(file))) {
                OutputFile.create(file).close();
            }
        }
    }

    /** Returns the exit status. The summary is printed even if a file cannot be written. */
    int deliver(LoadResult result, Console console) throws IOException {
        try {
            if (output != null) {
                console.write(output, result::writeJson);
            }
            if (report != null) {
                console.write(
                        report,
                        baseline == null
                                ? result::writeHtml
                                : result.comparedWith(baseline, tolerance.share)::writeHtml);
            }
        } finally {
            summarise(result, console);
        }
        return result.passed() ? Exit.OK : Exit.FINDINGS;
    }

    private void summarise(LoadResult result, Console console) throws IOException {
        if (Stream.of(output, report).filter(Objects::nonNull).noneMatch(Console::isStandard)) {
            Console.Content summary = switch (format) {
                case TEXT -> result::writeText;
                case JSON -> result::writeJson;
                case JUNIT -> result::writeJunit;
            };
            summary.writeTo(console.out());
            console.out().flush();
        }
        result.warnings().forEach(warning -> console.complain("warning: " + warning));
    }
}
