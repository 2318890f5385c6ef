package dev.vwip.cli.load;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.load.LoadComparison;
import dev.vwip.load.LoadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vwip load compare}. */
@Command(
        name = "compare",
        header = "Say whether a result is worse than an earlier one.",
        description = {
            "Sets two results side by side. The exit status is 1 if latency, a response time, a timer, delivery,"
                    + " failures or bytes are worse by more than the tolerance, for the crowd or for one group.",
            "",
            "A change counts only if there are enough samples to tell it from chance. For delivery, the tolerance is on"
                    + " the share that is lost. It warns if the two are not the same test, or if a generator was the"
                    + " bottleneck."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip load compare main.json branch.json",
            "  vwip load compare main.json branch.json --tolerance 25%% --format markdown"
        })
final class CompareCommand implements Callable<Integer> {
    private enum Format {
        TEXT,
        JSON,
        MARKDOWN
    }

    private final Console console;

    @Parameters(
            index = "0",
            paramLabel = "BASE.json",
            description = "The result to measure against, or - for standard input.")
    private Path base;

    @Parameters(index = "1", paramLabel = "NEW.json", description = "The result to judge, or - for standard input.")
    private Path next;

    @Mixin
    private ToleranceOption tolerance;

    @Option(
            names = "--format",
            paramLabel = "text|json|markdown",
            description = "The default is text; markdown suits a pull request.")
    private Format format = Format.TEXT;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Also write the new result's page, with the base in its plots.")
    private @Nullable Path report;

    CompareCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        LoadResult earlier = ResultOptions.read(base, console);
        LoadComparison comparison = ResultOptions.read(next, console).comparedWith(earlier, tolerance.share);
        if (report != null) {
            console.write(report, comparison::writeHtml);
        }
        if (report == null || !Console.isStandard(report)) {
            Console.Content summary = switch (format) {
                case TEXT -> comparison::writeText;
                case JSON -> comparison::writeJson;
                case MARKDOWN -> comparison::writeMarkdown;
            };
            summary.writeTo(console.out());
            console.out().flush();
        }
        comparison.warnings().forEach(warning -> console.complain("warning: " + warning));
        return comparison.regressions().isEmpty() ? Exit.OK : Exit.FINDINGS;
    }
}
