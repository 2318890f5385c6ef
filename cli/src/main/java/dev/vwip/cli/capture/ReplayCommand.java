package dev.vwip.cli.capture;

import dev.vwip.capture.CaptureReader;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import dev.vwip.cli.common.Progress;
import dev.vwip.cli.common.StopSignal;
import dev.vwip.cli.common.TrustOption;
import dev.vwip.cli.common.UrlText;
import dev.vwip.io.text.Printable;
import dev.vwip.net.Network;
import dev.vwip.replay.Replay;
import dev.vwip.replay.ReplayOptions;
import dev.vwip.replay.ReplayReport;
import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** {@code vwip capture replay}. */
@Command(
        name = "replay",
        header = "Act out a capture's participants against a live bubble.",
        description = {
            "Each recorded participant gets a connection of its own. The live bubble's session ids, participant ids"
                    + " and object indexes take the place of the recorded ones. A message goes at its recorded time,"
                    + " counted from one start, but not before the answers that came before it in the recording. One who"
                    + " joined before the capture began joins at the start, and brings the objects that the capture shows it to have.",
            "",
            "With --verify, the failure codes are compared with the recording, and so is the state of the recorded"
                    + " objects as each participant sees them before the first of them leaves. Each difference is one"
                    + " line, and the exit status is 1. It is also 1 if a participant is refused or loses its"
                    + " connection, and 3 if the bubble never answers."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip capture replay testdata/captures/story.pcap mxp://127.0.0.1 --verify",
            "  vwip capture replay session.pcap mxp://127.0.0.1:1300 --speed max --copies 50"
        })
final class ReplayCommand implements Callable<Integer> {
    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "FILE", description = "A capture, or - for standard input.")
    private Path file;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "URL",
            converter = UrlText.class,
            description =
                    "The live bubble, or one for each of several linked bubbles in the capture. Nothing is ever sent to an address in the capture.")
    private List<MxpUrl> urls;

    @Mixin
    private TrustOption trust;

    @Option(
            names = "--speed",
            paramLabel = "X|max",
            converter = Speed.class,
            description = "2 is twice as fast as recorded, and 0.5 half; max waits only for answers. The default is 1.")
    private double speed = 1;

    @Option(
            names = "--copies",
            paramLabel = "N",
            description = "Run so many independent crowds at once, with fresh ids, and -1, -2 and so on after each"
                    + " participant's name.")
    private int copies = 1;

    @Option(
            names = "--verify",
            description = "Compare failure codes and what each participant sees with the recording.")
    private boolean verify;

    @Option(
            names = "--bubble",
            paramLabel = "BUBBLE",
            description =
                    "Which of the capture's bubbles to replay: its name, HOST:PORT or port. The default is the"
                            + " busiest. Repeat it to pair them with several URLs, which otherwise go in the order of first joins.")
    private List<String> bubbles = new ArrayList<>();

    @Mixin
    private PortOption port;

    @Mixin
    private SchemaOption schemas;

    ReplayCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (copies < 1 || copies > Replay.MAX_PARTICIPANTS) {
            throw new ParameterException(spec.commandLine(), "--copies is from 1 to " + Replay.MAX_PARTICIPANTS);
        }
        if (!bubbles.isEmpty() && bubbles.size() != urls.size()) {
            throw new ParameterException(spec.commandLine(), "give --bubble once for each URL, or not at all");
        }
        List<String> chosen = bubbles.isEmpty() ? Collections.nCopies(urls.size(), "") : bubbles;
        String live = urls.stream().map(MxpUrl::toString).collect(Collectors.joining(" and "));
        ReplayOptions options = new ReplayOptions(speed, copies, verify, "", schemas.tables(console));
        CaptureInput input = new CaptureInput(console, file);
        Replay replay = input.read(
                false,
                (in, problems) ->
                        Replay.read(in, new CaptureReader(port.ports(), List.of(), problems), options, chosen));
        input.reportDamage(replay.summary());
        input.complain(replay.summary().describe());
        print(ReplayText.plan(replay, live, copies));
        ReplayReport report = run(replay);
        if (!report.answered()) {
            throw new IOException("no answer from " + live);
        }
        print(ReplayText.result(report, verify));
        return report.differenceCount() == 0
                        && !(verify && report.codesCompared() + report.statesCompared() == 0)
                        && !report.stopped()
                        && replay.summary().sound()
                ? Exit.OK
                : Exit.FINDINGS;
    }

    private ReplayReport run(Replay replay) throws IOException {
        List<InetSocketAddress> addresses = new ArrayList<>();
        for (MxpUrl url : urls) {
            addresses.add(url.resolve());
        }
        Replay.Run run = replay.against(urls, addresses, new SecureRandom());
        try (Network network = Network.open();
                Progress progress = new Progress(console, "replaying", run.messages(), Progress.Unit.ITEMS)) {
            network.tls(trust.read());
            Iterator<InetSocketAddress> targets = run.targets().iterator();
            for (Node participant : run.participants()) {
                network.connect(targets.next(), participant);
            }
            StopSignal signal = StopSignal.runs(run::stop);
            try (signal) {
                while (!run.finished()
                        .thenApply(report -> true)
                        .completeOnTimeout(false, 100, TimeUnit.MILLISECONDS)
                        .join()) {
                    progress.stepTo(run.messagesDone());
                }
            }
            return run.finished().join();
        }
    }

    private void print(List<String> lines) throws IOException {
        for (String line : lines) {
            console.println(Printable.escape(line));
        }
        console.out().flush();
    }

    static final class Speed implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (text.equalsIgnoreCase("max")) {
                return ReplayOptions.MAX_SPEED;
            }
            double speed = text.matches("[0-9]{0,9}\\.?[0-9]+x?") ? Double.parseDouble(text.replace("x", "")) : 0;
            if (speed < ReplayOptions.MIN_SPEED) {
                throw new TypeConversionException(
                        "'" + text + "' is neither max nor a number from 0.001 up, such as 0.5 or 2");
            }
            return speed;
        }
    }
}
