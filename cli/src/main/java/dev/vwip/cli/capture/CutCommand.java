package dev.vwip.cli.capture;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.MessageFilter;
import dev.vwip.capture.MessageFilter.Moment;
import dev.vwip.capture.edit.CaptureCutter;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip capture cut}. */
@Command(
        name = "cut",
        header = "Write a span of a capture that stands alone.",
        description = {
            "The result starts with the joins, decoder tables and objects that the span needs, so it decodes by name"
                    + " and replays. The span's own MXP datagrams follow as they were. Other traffic is left out.",
            "",
            "The exit status is 1 if the span is empty, or if the file is cut short or has malformed MXP."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip capture cut testdata/captures/story.pcap --since 1s --until 2s -o second.pcap",
            "  vwip capture cut session.pcap --peer bob -o bob.pcapng"
        })
final class CutCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A capture, or - for standard input.")
    private Path file;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            converter = FilterOptions.MomentText.class,
            description = "Where the span begins: 1.5s or 200ms after the first packet, or 2026-01-31T12:00:00Z.")
    private @Nullable Moment since;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            converter = FilterOptions.MomentText.class,
            description = "The first moment that is not in it.")
    private @Nullable Moment until;

    @Option(
            names = "--peer",
            paramLabel = "NAME",
            description = "Keep only this participant's connections: the name that it joined with, HOST:PORT, an"
                    + " address or a port. May be repeated.")
    private Set<String> peers = new HashSet<>();

    @Mixin
    private OutputOptions output;

    @Mixin
    private PortOption port;

    @Mixin
    private SchemaOption schemas;

    CutCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        MessageFilter span =
                new MessageFilter(Set.of(), peers, Set.of(), Optional.ofNullable(since), Optional.ofNullable(until));
        List<Table> tables = schemas.tables(console);
        CaptureInput input = new CaptureInput(console, file);
        CaptureCutter.Result cut = output.write(
                console,
                spec.commandLine(),
                out -> input.read(
                        false,
                        (in, problems) ->
                                CaptureCutter.cut(in, new CaptureReader(port.ports(), tables, problems), span, out)));
        input.reportDamage(cut.source());
        input.complain("kept " + counted(cut.datagrams(), "datagram") + ", behind the openings of "
                + counted(cut.connections(), "connection") + " and " + counted(cut.objects(), "object"));
        return cut.source().sound() ? Exit.OK : Exit.FINDINGS;
    }
}
