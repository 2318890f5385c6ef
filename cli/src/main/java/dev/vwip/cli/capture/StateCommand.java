package dev.vwip.cli.capture;

import static dev.vwip.io.text.Plural.counted;

import dev.vwip.capture.MessageFilter.Moment;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.Viewpoint;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.capture.inspect.DivergenceFinder;
import dev.vwip.capture.inspect.WorldState;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.common.TimeText;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip capture state}. */
@Command(
        name = "state",
        header = "Show a capture's world at a moment, or where a peer's view of it was wrong.",
        description = {
            "Lists the objects as the bubble had them at a time, with their owners, places and state. With --peer it"
                    + " lists them as that participant had been told.",
            "",
            "With --differences it lists each span in which a participant's view was not the bubble's: when it began,"
                    + " how long it lasted, the object, and both values. The exit status is then 1 if there is one."
                    + " It is also 1 if the file is cut short or has malformed MXP."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip capture state testdata/captures/story.pcap --at 1.13s",
            "  vwip capture state session.pcap --at 12s --peer bob --format json",
            "  vwip capture state session.pcap --differences"
        })
final class StateCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A capture, or - for standard input.")
    private Path file;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            converter = FilterOptions.MomentText.class,
            description = "The moment: 1.5s or 200ms after the first packet, or 2026-01-31T12:00:00Z. With"
                    + " --differences, list only those that hold then.")
    private @Nullable Moment at;

    @Option(
            names = "--peer",
            paramLabel = "NAME",
            description = "A participant: the name that it joined with, HOST:PORT or a port.")
    private @Nullable String peer;

    @Option(
            names = "--bubble",
            paramLabel = "BUBBLE",
            description = "Which of the capture's bubbles: its name, HOST:PORT or port. The default is the busiest,"
                    + " and all of them for --differences.")
    private String bubble = "";

    @Option(names = "--differences", description = "List where a participant's view differed from the bubble's.")
    private boolean differences;

    @Option(
            names = "--longer-than",
            paramLabel = "TIME",
            converter = TimeText.class,
            description = "Leave out the differences that were over sooner. The default is 200ms.")
    private Duration shortest = Duration.ofMillis(200);

    @Mixin
    private ResultFormat format;

    @Mixin
    private PortOption port;

    @Mixin
    private SchemaOption schemas;

    private long found;

    StateCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (at == null && !differences) {
            throw new ParameterException(spec.commandLine(), "give --at TIME, or --differences");
        }
        CaptureInput input = new CaptureInput(console, file);
        try (WorldHistory history = input.history(port.ports(), schemas.tables(console))) {
            if (at != null && history.nanosOf(at) < 0) {
                throw new BadInputException(input.named("it only begins at " + history.startTime()));
            }
            if (at != null && !differences) {
                state(history, history.nanosOf(at), input);
            } else {
                differences(history, input);
            }
            return found == 0 && history.summary().sound() ? Exit.OK : Exit.FINDINGS;
        }
    }

    private void state(WorldHistory history, long nanos, CaptureInput input) throws IOException {
        CapturedBubble chosen = history.bubble(bubble);
        Viewpoint viewpoint = chosen;
        if (peer != null) {
            viewpoint = history.participant(
                    peer, history.positionAt(nanos), connection -> bubble.isEmpty() || chosen.hears(connection));
        } else if (bubble.isEmpty() && history.bubbles().size() > 1) {
            input.complain("--bubble chooses among "
                    + history.bubbles().stream().limit(10).map(Viewpoint::label).collect(Collectors.joining(", ")));
        }
        WorldState state = new WorldState(history, viewpoint, nanos);
        format.print(console, state::lines, state::json);
        state.caveats().forEach(input::complain);
    }

    private void differences(WorldHistory history, CaptureInput input) throws IOException {
        CapturedBubble chosen = history.bubble(bubble);
        List<CapturedPeer> peers = peer == null ? history.connections() : history.participants(peer);
        if (format.isJson()) {
            console.println("{\"differences\":[");
        }
        for (CapturedBubble each : bubble.isEmpty() ? history.bubbles() : List.of(chosen)) {
            new DivergenceFinder(history, each, peers, shortest).find(span -> {
                if (at == null
                        || (span.sinceNanos() <= history.nanosOf(at) && history.nanosOf(at) <= span.untilNanos())) {
                    String before = found++ == 0 ? " " : ",";
                    console.println(Printable.escape(format.isJson() ? before + span.json() : span.describe()));
                }
            });
        }
        console.println(
                format.isJson()
                        ? "]}"
                        : (found == 0 ? "no difference" : counted(found, "difference")) + " of " + shortest.toMillis()
                                + " ms or more");
        console.out().flush();
        if (peers.stream().anyMatch(each -> each.joinedEarlier() && (bubble.isEmpty() || chosen.hears(each)))) {
            input.complain("it begins after a join, so a view that was wrong by then goes unnoticed, and so does a"
                    + " change to an earlier object that was never sent");
        }
    }
}
