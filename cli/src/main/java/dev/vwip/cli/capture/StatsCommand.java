package dev.vwip.cli.capture;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureStats;
import dev.vwip.capture.MessageFilter;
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

/** {@code vwip capture stats}. */
@Command(
        name = "stats",
        header = "Sum up a packet capture.",
        description = {
            "Counts messages and bytes by type, peer and schema property, and shows resends, round-trip and response"
                    + " times, and traffic over time. It reads whatever `vwip capture decode` reads, and takes the same filters.",
            "",
            "A capture with no MXP in it is described, with exit status 0. The status is 1 if the file is cut short"
                    + " or has malformed MXP."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip capture stats testdata/captures/story.pcap",
            "  vwip capture stats session.pcapng --format json | jq .types"
        })
final class StatsCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "FILE", description = "A capture, or - for standard input.")
    private Path file;

    @Spec
    private CommandSpec spec;

    @Mixin
    private ResultFormat format;

    @Mixin
    private FilterOptions filter;

    @Mixin
    private PortOption port;

    @Mixin
    private SchemaOption schemas;

    StatsCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        MessageFilter chosen = filter.filter(spec.commandLine());
        List<Table> tables = schemas.tables(console);
        CaptureInput input = new CaptureInput(console, file);
        CaptureStats stats = input.read(
                false, (in, problems) -> new CaptureReader(port.ports(), tables, problems).stats(in, chosen));
        boolean noneChosen = stats.summary().datagrams() == 0 && !chosen.equals(MessageFilter.ALL);
        if (noneChosen) {
            input.complain(FilterOptions.NONE_CHOSEN);
        }
        if (format.isJson()) {
            stats.writeJson(console.out());
        } else if (!noneChosen) {
            stats.writeText(console.out());
        }
        console.out().flush();
        input.reportDamage(stats.summary());
        return stats.summary().sound() ? Exit.OK : Exit.FINDINGS;
    }
}
