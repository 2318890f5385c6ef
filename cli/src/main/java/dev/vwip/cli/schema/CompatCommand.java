package dev.vwip.cli.schema;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.ReportOption;
import dev.vwip.diagnostic.Diagnostic.Severity;
import dev.vwip.diagnostic.Report;
import dev.vwip.io.text.Printable;
import dev.vwip.schema.Compatibility;
import dev.vwip.schema.Document;
import dev.vwip.schema.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip schema compat}. */
@Command(
        name = "compat",
        header = "Check that a new version of a schema works with older ones.",
        description = {
            "Give OLD... NEW, each a schema (.xml) or a table (.vwt). With --against, give files or"
                    + " directories: each schema, interface and types document in them is compared with what it"
                    + " was at that git revision.",
            "It compares meaning: reordering passes, and so does adding an optional property. Old readers"
                    + " and new readers get a verdict each. A break fails only where the new version's 'compatible'"
                    + " claims the old one; a change under the same version always fails. The more old versions it is"
                    + " given, the more retired nids and names it knows."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip schema compat testdata/versions/door-1.0.xml testdata/versions/door-1.1.xml",
            "  vwip schema compat --against origin/main schemas --format github",
            "  vwip schema compat --against 'v*' --against main schemas --strict"
        })
final class CompatCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "The old versions and then the new one; with --against, files or directories.")
    private List<Path> paths;

    @Option(
            names = "--against",
            paramLabel = "GIT-REF",
            description =
                    "A branch, tag or commit that holds the old versions, or a pattern of tags, such as 'v*'. May be repeated.")
    private List<String> refs = new ArrayList<>();

    @Option(
            names = "--direction",
            paramLabel = "WHO",
            description = "Who must not break: both (the default), old-readers or new-readers.")
    private Verdict.Direction direction = Verdict.Direction.BOTH;

    @Option(
            names = "--strict",
            description = "Fail on warnings too, such as a deleted schema, or a break that 'compatible' allows.")
    private boolean strict;

    @Mixin
    private ReportOption format;

    CompatCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Compatibility result = refs.isEmpty() ? ofFiles() : Compatibility.against(refs, paths, direction);
        Report report = result.report(strict);
        int status = format.print(report, console);
        for (String line : result.summary()) {
            tell(line);
        }
        if (report.failed() && report.count(Severity.ERROR) == 0) {
            console.out().flush();
            console.complain("--strict fails on " + counted(report.count(Severity.WARNING), "warning"));
        }
        return status;
    }

    private Compatibility ofFiles() throws IOException {
        if (paths.size() < 2) {
            throw new ParameterException(spec.commandLine(), "give OLD and NEW, or --against GIT-REF");
        }
        List<Document> documents = new ArrayList<>();
        for (Path path : paths) {
            documents.add(SchemaInputs.document(console, path));
        }
        return Compatibility.of(documents.subList(0, paths.size() - 1), documents.get(paths.size() - 1), direction);
    }

    /** Verdicts stay out of the way of the formats that programs read. */
    private void tell(String line) throws IOException {
        if (format.isText()) {
            console.println(Printable.escape(line));
        } else {
            console.err().println(Printable.escape(line));
        }
    }
}
