package dev.vwip.cli.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.common.ReportOption;
import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Report;
import dev.vwip.io.file.OutputFile;
import dev.vwip.io.text.Printable;
import dev.vwip.schema.check.SchemaLoader;
import dev.vwip.schema.layout.SchemaFormatter;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip schema format}. */
@Command(
        name = "format",
        header = "Rewrite schemas in the canonical layout.",
        description = {
            "Comments, the order of properties and the meaning all stay. A directory stands for the schema files below"
                    + " it, as for validate. With - it reads standard input, and writes standard output.",
            "A file that is not well-formed, or that has an unknown element or attribute, is reported and left alone."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  vwip schema format schemas", "  vwip schema format schemas --check --format github"})
final class FormatCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Schema files, or directories of them.")
    private List<Path> paths;

    @Option(names = "--check", description = "Change nothing, and fail if a file is not in the canonical layout.")
    private boolean check;

    @Mixin
    private ReportOption format;

    FormatCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (!check && paths.stream().anyMatch(Console::isStandard)) {
            return filter();
        }
        Set<Path> files = new LinkedHashSet<>();
        for (Path path : paths) {
            files.addAll(Console.isStandard(path) ? List.of(path) : SchemaLoader.schemaFiles(path));
        }
        List<Diagnostic> found = new ArrayList<>();
        if (files.isEmpty()) {
            found.add(SchemaLoader.noSchema(paths.stream().map(Path::toString).toList()));
        }
        SchemaFormatter formatter = new SchemaFormatter();
        for (Path file : files) {
            SchemaFormatter.Formatting outcome =
                    formatter.format(file.toString(), SchemaInputs.schemaBytes(console, file));
            if (outcome instanceof SchemaFormatter.Refused refused) {
                found.addAll(refused.errors());
            } else if (outcome instanceof SchemaFormatter.Rewritten rewritten) {
                if (check) {
                    found.add(rewritten.difference());
                } else {
                    replace(file, rewritten.text());
                }
            }
        }
        return format.printWithSummary(
                new Report(files.stream().map(Path::toString).toList(), found, false), console);
    }

    /** An editor takes standard output for the document, so findings go to standard error. */
    private int filter() throws IOException {
        if (paths.size() > 1) {
            throw new ParameterException(spec.commandLine(), "give - alone, since it writes to standard output");
        }
        byte[] xml = SchemaInputs.standardBytes(console);
        SchemaFormatter.Formatting outcome = new SchemaFormatter().format("-", xml);
        if (outcome instanceof SchemaFormatter.Refused refused) {
            refused.errors().forEach(error -> console.err().println(Printable.escape(error.toString())));
            return Exit.FINDINGS;
        }
        console.out()
                .write(
                        outcome instanceof SchemaFormatter.Rewritten rewritten
                                ? rewritten.text().getBytes(UTF_8)
                                : xml);
        return Exit.OK;
    }

    private void replace(Path file, String text) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new FileSystemException(file.toString(), null, "is not a plain file; give - to format a stream");
        }
        if (!Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        try (OutputFile output = OutputFile.create(file)) {
            output.keepPrivate();
            output.stream().write(text.getBytes(UTF_8));
            output.commit();
        }
        console.err().println("formatted " + Printable.escape(file.toString()));
    }
}
