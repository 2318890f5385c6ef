package dev.vwip.cli.common;

import dev.vwip.diagnostic.Report;
import java.io.IOException;
import picocli.CommandLine.Option;

/** {@code --format}, for a command that reports findings. */
public final class ReportOption {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, sarif, github or junit.")
    private Report.Format format = Report.Format.TEXT;

    public boolean isText() {
        return format == Report.Format.TEXT;
    }

    /** Prints the findings, and returns the exit status. */
    public int print(Report report, Console console) throws IOException {
        report.write(format, console.out(), console.colour());
        return report.failed() ? Exit.FINDINGS : Exit.OK;
    }

    /** As {@link #print}, with the totals on standard error after the findings. */
    public int printWithSummary(Report report, Console console) throws IOException {
        int status = print(report, console);
        console.out().flush();
        console.err().println(report.summary());
        return status;
    }
}
