package dev.vwip.cli.blat;

import dev.vwip.blat.Blat;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.ReportOption;
import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "validate",
        header = "Check BLAT XML or blobs.",
        description =
                "Gives the line and column of malformed XML, an unknown name, an index out of range, counts that disagree, a number that is not finite, a cycle of joints and key times out of order. In a blob, they are those of the XML inside. The exit status is 1 if anything is found.",
        footerHeading = "%nExamples:%n",
        footer = {"  vwip blat validate crate.xml", "  vwip blat validate assets/ --format github"})
final class BlatValidateCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "BLAT XML or a blob, - for standard input, or a directory of .xml, .blat and .blat.bz2 files.")
    private List<Path> paths;

    @Mixin
    private ReportOption format;

    BlatValidateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        List<Path> files = FileArguments.expand(paths, List.of(".xml", ".blat", FileArguments.BLOB_ENDING)).stream()
                .map(FileArguments.Input::file)
                .distinct()
                .toList();
        List<Diagnostic> errors = new ArrayList<>();
        for (Path file : files) {
            errors.addAll(
                    Console.isStandard(file) ? Blat.validate(console.in(), file.toString()) : Blat.validate(file));
        }
        Report report = new Report(files.stream().map(Path::toString).toList(), errors, false);
        return format.printWithSummary(report, console);
    }
}
