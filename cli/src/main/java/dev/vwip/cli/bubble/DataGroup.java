package dev.vwip.cli.bubble;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.io.text.Plural;
import dev.vwip.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code vwip bubble data} commands. */
@Command(
        name = "data",
        header = "Export, import or back up the world that a bubble keeps with --data.",
        subcommands = {DataGroup.Export.class, DataGroup.Import.class, DataGroup.Backup.class})
final class DataGroup {
    /** Writes an output that must not replace the very store that it is made from. */
    private static void write(CommandSpec spec, Console console, Path folder, Path output, Console.Content content)
            throws IOException {
        if (Store.isPartOf(folder, output)) {
            throw new ParameterException(spec.commandLine(), "'" + output + "' is part of the store itself");
        }
        console.write(output, content);
    }

    @Command(
            name = "export",
            header = "Write a bubble's stored world as JSON Lines.",
            description =
                    "The lines have the bubble's id, its persistent objects and their schemas, the users' records and the"
                            + " bans, all as they were at one moment. A bubble may be running on the folder, and is not held up.",
            footerHeading = "%nExamples:%n",
            footer = {
                "  vwip bubble data export world > world.jsonl",
                "  vwip bubble data export monday.db -o monday.jsonl"
            })
    static final class Export implements Callable<Integer> {
        @Spec
        private CommandSpec spec;

        @Parameters(paramLabel = "DIR", description = "The data folder, or a backup of one.")
        private Path folder;

        @Option(
                names = {"-o", "--output"},
                paramLabel = "FILE",
                description = "Where to write. Default: standard output.")
        private Path output = Path.of("-");

        private final Console console;

        Export(Console console) {
            this.console = console;
        }

        @Override
        public Integer call() throws IOException {
            write(spec, console, folder, output, out -> Store.export(folder, out));
            return Exit.OK;
        }
    }

    @Command(
            name = "import",
            header = "Make a data folder from an export.",
            description =
                    "It takes all of the file or, if a line is wrong, none of it. A folder that holds a world already is refused.",
            footerHeading = "%nExamples:%n",
            footer = {
                "  vwip bubble data import world.jsonl restored",
                "  vwip bubble data export monday.db | vwip bubble data import - restored"
            })
    static final class Import implements Callable<Integer> {
        @Parameters(index = "0", paramLabel = "FILE", description = "What export wrote, or - for standard input.")
        private Path file;

        @Parameters(index = "1", paramLabel = "DIR", description = "The data folder to make.")
        private Path folder;

        private final Console console;

        Import(Console console) {
            this.console = console;
        }

        @Override
        public Integer call() throws IOException {
            try (InputStream in = console.open(file)) {
                long objects =
                        Store.importInto(folder, Console.isStandard(file) ? "standard input" : file.toString(), in);
                console.println("imported " + Plural.counted(objects, "object"));
            }
            return Exit.OK;
        }
    }

    @Command(
            name = "backup",
            header = "Copy a bubble's stored world into one file.",
            description =
                    "The copy is an SQLite file of one moment. A bubble may be running on the folder, and is not held up."
                            + " To restore it, put it into a new folder under the name world.db.",
            footerHeading = "%nExamples:%n",
            footer = "  vwip bubble data backup world -o monday.db")
    static final class Backup implements Callable<Integer> {
        @Spec
        private CommandSpec spec;

        @Parameters(paramLabel = "DIR", description = "The data folder.")
        private Path folder;

        @Option(
                names = {"-o", "--output"},
                paramLabel = "FILE",
                required = true,
                description = "The file to write, or - for standard output.")
        private Path output;

        private final Console console;

        Backup(Console console) {
            this.console = console;
        }

        @Override
        public Integer call() throws IOException {
            write(spec, console, folder, output, out -> Store.backup(folder, out));
            return Exit.OK;
        }
    }
}
