package dev.vwip.cli.capture;

import dev.vwip.capture.history.WorldHistory;
import dev.vwip.capture.inspect.CaptureComparison;
import dev.vwip.capture.inspect.CaptureOutcome;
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
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip capture diff}. */
@Command(
        name = "diff",
        header = "Compare two captures by meaning.",
        description = {
            "Compares how each participant's requests ended, what the bubble and each participant saw at the end, and"
                    + " how many messages of each type were sent. Participants and objects are matched by name, so"
                    + " ids, addresses and times play no part.",
            "",
            "Each difference is one line. The exit status is 1 if there is one, or if a file is cut short or has"
                    + " malformed MXP."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip capture diff before.pcap after.pcap",
            "  vwip capture diff before.pcap after.pcap --format json"
        })
final class CaptureDiffCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "OLD", description = "A capture, or - for standard input.")
    private Path old;

    @Parameters(index = "1", paramLabel = "NEW", description = "The capture to compare it with.")
    private Path next;

    @Mixin
    private ResultFormat format;

    @Mixin
    private PortOption port;

    @Mixin
    private SchemaOption schemas;

    private boolean sound = true;

    CaptureDiffCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (Console.isStandard(old) && Console.isStandard(next)) {
            throw new ParameterException(spec.commandLine(), "only one of the captures can be standard input");
        }
        List<Table> tables = schemas.tables(console);
        CaptureComparison comparison = new CaptureComparison(outcome(old, tables), outcome(next, tables));
        format.print(console, comparison::lines, comparison::json);
        return sound && comparison.findings().isEmpty() ? Exit.OK : Exit.FINDINGS;
    }

    private CaptureOutcome outcome(Path file, List<Table> tables) throws IOException {
        CaptureInput input = new CaptureInput(console, file);
        try (WorldHistory history = input.history(port.ports(), tables)) {
            if (history.connections().stream()
                    .anyMatch(peer -> peer.joinedEarlier() && peer.name().isEmpty())) {
                input.complain("it begins after a join, so participants with no name are matched by the order of their"
                        + " first messages, which may pair the wrong ones");
            }
            sound &= history.summary().sound();
            return new CaptureOutcome(history);
        }
    }
}
