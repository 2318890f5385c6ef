package dev.vwip.cli.schema;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code vwip schema encode}. */
@Command(
        name = "encode",
        header = "Turn JSON values into a state payload.",
        description = {
            "Standard input is one JSON object, keyed by property name. A switch takes the arm that the keys"
                    + " fit; where two fit, add \"$arm\": NID with a nid of the one you mean. On a terminal the payload"
                    + " is shown in hex."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip schema encode testdata/schemas/prop.xml < testdata/values/crate.json > crate.bin",
            "  vwip schema encode prop.vwt --hex < testdata/values/crate.json"
        })
final class EncodePayloadCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "SCHEMA", description = "A schema (.xml) or a decoder table (.vwt).")
    private Path schema;

    @Mixin
    private PayloadForm form;

    EncodePayloadCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Table table = SchemaInputs.table(console, schema);
        form.write(console, table, table.encode(Table.parseJson(SchemaInputs.standardText(console))));
        return Exit.OK;
    }
}
