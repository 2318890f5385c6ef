package dev.vwip.cli.schema;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code vwip schema show}. */
@Command(
        name = "show",
        header = "Print a schema's layout, with the cost of each part in bits.",
        description = {
            "Selectors and fixed values come first in a payload, packed bit by bit in the order shown."
                    + " Values of variable length follow; n is their number of bytes or elements."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  vwip schema show testdata/schemas/vehicle.xml"})
final class ShowCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "SCHEMA", description = "A schema (.xml) or a decoder table (.vwt).")
    private Path schema;

    ShowCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        for (String line : SchemaInputs.table(console, schema).describe()) {
            console.println(line);
        }
        return Exit.OK;
    }
}
