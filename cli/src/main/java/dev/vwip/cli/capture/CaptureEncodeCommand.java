package dev.vwip.cli.capture;

import dev.vwip.capture.CaptureEncoder;
import dev.vwip.capture.CaptureFormat;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip capture encode}. */
@Command(
        name = "encode",
        header = "Write a packet capture from JSON Lines.",
        description = {
            "Takes both kinds of line that `vwip capture decode --format jsonl` prints. Those from --packets give the"
                    + " same UDP payloads back. The result is pcap or pcapng, with correct IP and UDP checksums, or"
                    + " one bare datagram (.dat).",
            "",
            "A line written by hand needs only its type: ids, times, addresses and fields that are zero may be left"
                    + " out. A payload may be given as text, or as state by property name. An error names the line"
                    + " and the key."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip capture encode testdata/captures/crate.jsonl -o crate.pcap \\",
            "      --schema testdata/schemas/prop.xml",
            "  vwip capture decode private.pcap --format jsonl --packets --redact |",
            "      vwip capture encode - -o public.pcapng"
        })
final class CaptureEncodeCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "JSON Lines, or - for standard input.")
    private Path file;

    @Mixin
    private OutputOptions output;

    @Mixin
    private SchemaOption schemas;

    CaptureEncodeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        CaptureFormat format = output.format(console, spec.commandLine());
        List<Table> tables = schemas.tables(console);
        console.write(
                output.file(),
                out -> new CaptureInput(console, file)
                        .read(false, (in, warnings) -> new CaptureEncoder(tables, warnings).encode(in, out, format)));
        return Exit.OK;
    }
}
