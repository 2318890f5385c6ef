package dev.vwip.cli.capture;

import static dev.vwip.io.text.Plural.counted;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.edit.CaptureAnonymiser;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip capture anonymise}. */
@Command(
        name = "anonymise",
        aliases = "anonymize",
        header = "Write a copy of a capture that can be shared.",
        description = {
            "Replaces names, addresses, ids, chat and text properties with stand-ins, the same way throughout, and"
                    + " removes secrets. What it cannot see into, such as a payload of an unknown dialect, is emptied"
                    + " and counted on standard error. The result decodes, replays and verifies as the original does.",
            "",
            "Times, ports, positions, numbers, decoder tables, and the names of types, actions, interactions and"
                    + " metadata components stay. The exit status is 1 if the file is cut short or has malformed MXP."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  vwip capture anonymise testdata/captures/story.pcap -o public.pcap"})
final class AnonymiseCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A capture, or - for standard input.")
    private Path file;

    @Option(
            names = "--key",
            paramLabel = "TEXT",
            description = "Give the same stand-ins as another run with this key, so that two copies can be compared."
                    + " Keep it secret. The default is a random key that is not kept.")
    private @Nullable String key;

    @Mixin
    private OutputOptions output;

    @Mixin
    private PortOption port;

    @Mixin
    private SchemaOption schemas;

    AnonymiseCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if ("".equals(key)) {
            throw new ParameterException(spec.commandLine(), "--key is empty");
        }
        byte[] secret = (key == null ? UUID.randomUUID().toString() : key).getBytes(UTF_8);
        List<Table> tables = schemas.tables(console);
        CaptureInput input = new CaptureInput(console, file);
        CaptureAnonymiser.Result copy = output.write(
                console,
                spec.commandLine(),
                out -> input.read(
                        false,
                        (in, problems) -> CaptureAnonymiser.anonymise(
                                in, new CaptureReader(port.ports(), tables, problems), secret, out)));
        input.reportDamage(copy.source());
        input.complain(copy.source().describe());
        copy.unseen()
                .forEach((what, count) ->
                        input.complain("could not see into " + what + ", and emptied it " + counted(count, "time")));
        return copy.source().sound() ? Exit.OK : Exit.FINDINGS;
    }
}
