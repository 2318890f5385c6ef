package dev.vwip.cli.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.io.text.Printable;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vwip schema decode}. */
@Command(
        name = "decode",
        header = "Turn a state payload into JSON values.",
        description = {
            "Standard input is one payload. Bytes that are short, left over or out of range are an error."
                    + " With --as, the values are those that a reader on another version would see."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip schema decode testdata/schemas/prop.xml < crate.bin",
            "  vwip schema decode door-1.1.vwt --as door-1.0.vwt < door.bin"
        })
final class DecodePayloadCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "SCHEMA", description = "A schema (.xml) or a decoder table (.vwt).")
    private Path schema;

    @Option(
            names = "--as",
            paramLabel = "READER",
            description = "Project the values onto this version of the schema, by nid.")
    private @Nullable Path reader;

    @Mixin
    private PayloadForm form;

    DecodePayloadCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Table sender = SchemaInputs.table(console, schema);
        Table own = reader == null ? sender : SchemaInputs.table(console, reader);
        byte[] payload = form.read(console, sender);
        JsonNode values = own.decode(reader == null ? payload : own.project(sender, payload));
        // JSON already escapes the first 32 controls, and Printable's escapes for the others are JSON's too.
        console.println(Printable.escape(values.toString()));
        return Exit.OK;
    }
}
