package dev.vwip.cli.schema;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.ReportOption;
import dev.vwip.diagnostic.Report;
import dev.vwip.schema.Validator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vwip schema validate}. */
@Command(
        name = "validate",
        header = "Check schemas, and report every finding with its place.",
        description = {
            "A directory stands for the .xml files below it, less hidden ones and other kinds of XML."
                    + " Finding no schema at all is an error.",
            "An interface that a schema declares is looked for among the files given and in --interfaces,"
                    + " and never over a network."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip schema validate testdata/schemas --interfaces testdata/interfaces",
            "  vwip schema validate schemas --strict --format github"
        })
final class ValidateCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Schema files, or directories of them.")
    private List<Path> paths;

    @Option(names = "--strict", description = "Fail on warnings too.")
    private boolean strict;

    @Option(
            names = "--interfaces",
            paramLabel = "DIR",
            description = "A directory of interface documents. May be repeated.")
    private List<Path> interfaces = new ArrayList<>();

    @Mixin
    private ReportOption format;

    ValidateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Validator validator = new Validator();
        for (Path path : paths) {
            if (Console.isStandard(path)) {
                validator.add("-", SchemaInputs.schemaBytes(console, path));
            } else {
                validator.add(path);
            }
        }
        for (Path directory : interfaces) {
            validator.addInterfaces(directory);
        }
        Report report = validator.report(strict);
        return format.printWithSummary(report, console);
    }
}
