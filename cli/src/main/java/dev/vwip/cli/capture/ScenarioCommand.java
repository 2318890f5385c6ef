package dev.vwip.cli.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.capture.history.WorldHistory;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.load.derive.ScenarioDraft;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vwip capture scenario}. */
@Command(
        name = "scenario",
        header = "Write a load scenario that behaves as the recorded participants did.",
        description = {
            "Each participant becomes a group, with a script of what it sent and when. In a crowd of more than 20, those"
                    + " who behaved alike share a group. The decoder tables that it needs, and any long script, are"
                    + " written beside it, under names that start as its own does.",
            "",
            "The exit status is 1 if the file is cut short or has malformed MXP."
        },
        footerHeading = "%nExamples:%n",
        footer = "  vwip capture scenario testdata/captures/door.pcapng -o door.yaml")
final class ScenarioCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "FILE", description = "A capture, or - for standard input.")
    private Path file;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.yaml",
            description =
                    "Where the scenario goes. By default it is printed, and the files that it needs go in the working directory.")
    private Path output = Path.of("-");

    @Option(
            names = "--bubble",
            paramLabel = "NAME",
            description = "Which of several bubbles: its name, HOST:PORT or port. The busiest by default.")
    private String bubble = "";

    @Mixin
    private PortOption port;

    @Mixin
    private SchemaOption schemas;

    ScenarioCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        CaptureInput input = new CaptureInput(console, file);
        String stem = Console.isStandard(output)
                ? "scenario"
                : String.valueOf(output.getFileName()).replaceFirst("\\.ya?ml$", "");
        try (WorldHistory history = input.history(port.ports(), schemas.tables(console))) {
            ScenarioDraft draft = new ScenarioDraft(history, history.bubble(bubble), stem);
            for (Map.Entry<String, byte[]> beside : draft.files().entrySet()) {
                Path path = output.resolveSibling(beside.getKey());
                console.write(path, out -> out.write(beside.getValue()));
                console.complain("wrote " + path);
            }
            console.write(output, out -> out.write(draft.yaml().getBytes(UTF_8)));
            draft.notes().forEach(input::complain);
            input.complain(draft.summary());
            return history.summary().sound() ? Exit.OK : Exit.FINDINGS;
        }
    }
}
