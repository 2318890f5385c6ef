package dev.vwip.cli.schema;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vwip schema compile}. */
@Command(
        name = "compile",
        header = "Compile a schema to a decoder table.",
        description = {
            "A table (.vwt) is all that is needed to read and write payloads, and is what a peer is sent."
                    + " Schemas that mean the same give the same bytes."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  vwip schema compile testdata/schemas/prop.xml -o prop.vwt"})
final class CompileCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "SCHEMA", description = "A schema (.xml) or a decoder table (.vwt).")
    private Path schema;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE.vwt",
            description = "Where to write the table.")
    private Path output;

    CompileCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Table table = SchemaInputs.table(console, schema);
        console.write(output, out -> out.write(table.toBytes()));
        return Exit.OK;
    }
}
