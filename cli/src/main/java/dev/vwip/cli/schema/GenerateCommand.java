package dev.vwip.cli.schema;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.generate.GeneratedSources;
import dev.vwip.generate.TargetLanguage;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.check.SchemaLoader;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip schema generate}. */
@Command(
        name = "generate",
        header = "Write Java, TypeScript or C# types for schemas.",
        description = {
            "Each schema gives one file, whose type has the name of the schema's file: hero.xml gives Hero. Java's"
                    + " classes use vwip's library. TypeScript and C# get a runtime beside the types, and need nothing else.",
            "A directory stands for the entity schemas below it."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip schema generate testdata/schemas --language typescript -o src/schemas",
            "  vwip schema generate hero.xml --language java --package game -o src --check"
        })
final class GenerateCommand implements Callable<Integer> {
    private static final String DOTTED_NAME = "[\\p{L}_][\\p{L}\\p{Nd}_]*(\\.[\\p{L}_][\\p{L}\\p{Nd}_]*)*";

    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "Schemas (.xml), decoder tables (.vwt), or directories of schemas.")
    private List<Path> paths;

    @Option(
            names = "--language",
            required = true,
            paramLabel = "LANGUAGE",
            description = "One of ${COMPLETION-CANDIDATES}.")
    private TargetLanguage language;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "Where to write the files.")
    private Path output;

    @Option(names = "--package", paramLabel = "NAME", description = "The package for Java, or the namespace for C#.")
    private String packageName = "";

    @Option(names = "--check", description = "Write nothing, and fail where the files in DIR are not current.")
    private boolean check;

    GenerateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (!packageName.isEmpty() && !packageName.matches(DOTTED_NAME)) {
            throw new ParameterException(
                    spec.commandLine(), "--package takes names joined by dots, such as game.schemas");
        }
        if (Console.isStandard(output) || paths.stream().anyMatch(Console::isStandard)) {
            throw new ParameterException(
                    spec.commandLine(),
                    "'-' will not do here, since types and their files are named after the schemas' files");
        }
        if (language == TargetLanguage.TYPESCRIPT && !packageName.isEmpty()) {
            console.complain("--package has no effect on TypeScript, where each file is a module");
        }
        GeneratedSources sources = new GeneratedSources(schemas(), language, packageName);
        // Only whole directories say which schemas there are.
        List<Path> leftOver = paths.stream().allMatch(Files::isDirectory) ? sources.leftOver(output) : List.of();
        leftOver.forEach(file -> console.complain(file + " was generated from none of these schemas; delete it"));
        if (!check) {
            sources.write(output);
            return Exit.OK;
        }
        List<Path> stale = sources.stale(output);
        stale.forEach(file -> console.complain(
                file + (Files.exists(file) ? " is stale" : " is missing") + "; run this without --check"));
        return stale.isEmpty() && leftOver.isEmpty() ? Exit.OK : Exit.FINDINGS;
    }

    /** A file that is named twice counts once. */
    private Map<Path, Table> schemas() throws IOException {
        Map<Path, Table> schemas = new HashMap<>();
        Set<Path> seen = new HashSet<>();
        for (Path path : paths) {
            for (Path file : Files.isDirectory(path) ? entitiesBelow(path) : List.of(path)) {
                if (seen.add(file.toAbsolutePath().normalize())) {
                    schemas.put(file, SchemaInputs.table(console, file));
                }
            }
        }
        return schemas;
    }

    /** A file with an error is kept, whatever its target, so that it is reported. */
    private static List<Path> entitiesBelow(Path directory) throws IOException {
        List<Path> files = new SchemaLoader()
                .read(directory).stream()
                        .filter(file -> file.failed() || file.schema().isPresent())
                        .map(file -> Path.of(file.file()))
                        .toList();
        if (files.isEmpty()) {
            throw new BadInputException("found no entity's schema in " + directory);
        }
        return files;
    }
}
