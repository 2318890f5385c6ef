package dev.vwip.cli.load;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.HostPort;
import dev.vwip.cli.common.StopSignal;
import dev.vwip.cli.common.TrustOption;
import dev.vwip.load.LoadOptions;
import dev.vwip.load.LoadResult;
import dev.vwip.load.LoadRun;
import dev.vwip.load.Scenario;
import dev.vwip.load.Shard;
import dev.vwip.net.LoadNetwork;
import dev.vwip.net.Network;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code vwip load run}. */
@Command(
        name = "run",
        header = "Put a crowd on a bubble and measure it.",
        description = {
            "With options alone, participants join and then walk at random. A scenario file adds groups, ramps and"
                    + " scripts. Each participant is a real connection with a socket of its own.",
            "",
            "Times run from when a message was due, not from when it left, and the generator's own lag is shown apart."
                    + " Ctrl-C ends the run early and still prints the summary. The exit status is 1 if a threshold is"
                    + " not met, or if a join, a connection, a message or a script failed and no threshold on failures allows it.",
            "",
            "Thresholds can name delivered, bytes_per_update, bytes_per_s, updates, updates_per_s, participants, joined,"
                    + " resends, duplicates, expected_refusals and failures, and the times latency, transit, lag,"
                    + " response.COMMAND and timer.NAME, each with .min, .mean, .max or a percentile such as .p99."
                    + " GROUP: before a metric limits it to one group."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip load run mxp://127.0.0.1 --participants 200 --duration 30s",
            "  vwip load run mxp://127.0.0.1 --threshold 'latency.p99<100ms' --loss 2%%",
            "  vwip load run mxp://127.0.0.1 --scenario chat-room.yaml --report chat.html",
            "  vwip load run mxp://127.0.0.1 --participants 100 --find-max"
        })
final class RunCommand implements Callable<Integer> {
    private static final int MAX_LOOPS = 256;

    private final Console console;

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "URL",
            converter = Converters.ToUrl.class,
            description =
                    "The bubble: mxp://HOST[:PORT][/BUBBLE[/LOCATION]], the same with mxps://, or its gateway as ws://HOST:PORT or wss://.")
    private String url;

    @Mixin
    private TrustOption trust;

    @Mixin
    private CrowdOptions crowd;

    @Mixin
    private ConnectionOptions connection;

    @Mixin
    private ResultOptions results;

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            converter = Converters.ToShard.class,
            description = "Run only the Ith of N disjoint parts of the crowd. I counts from 0 or from 1.")
    private Shard shard = Shard.WHOLE;

    @Option(
            names = "--find-max",
            description = "Search for the largest crowd that meets the thresholds, starting from --participants."
                    + " With no thresholds, 99%% must be delivered with a p99 of at most 100 ms.")
    private boolean findMax;

    @Option(
            names = "--max-participants",
            paramLabel = "N",
            description = "The largest crowd that --find-max tries. The default is 10000.")
    private int maxParticipants = 10_000;

    @Option(
            names = "--sight",
            paramLabel = "M",
            description = "How far a participant ought to see; movements that the bubble withholds within it count as"
                    + " lost. The default is what the bubble announces, or else 250. 0 takes the bubble's word.")
    private @Nullable Double sight;

    @Option(
            names = "--observers",
            paramLabel = "N",
            description = "Let only N participants measure what they are sent, which makes room for a denser crowd. By"
                    + " default all do.")
    private int observers = Integer.MAX_VALUE;

    @Option(
            names = "--start-at",
            paramLabel = "MOMENT",
            converter = Converters.ToMoment.class,
            description =
                    "Join now, and begin at this moment, so that shards begin together: 2027-01-31T02:00:00Z, or seconds since 1970.")
    private @Nullable Instant startAt;

    @Option(
            names = "--stop-early",
            description = "End the run, as failed, once the rest of it could not save a threshold.")
    private boolean stopEarly;

    @Option(
            names = {"--prometheus", "--http"},
            paramLabel = "HOST:PORT",
            converter = HostPort.Text.class,
            description = "Offer the figures so far at /metrics, while the run lasts.")
    private @Nullable HostPort prometheus;

    @Option(names = "--seed", paramLabel = "N", description = "Settles the walks and random values. The default is 1.")
    private long seed = 1;

    @Option(names = "--loops", paramLabel = "N", description = "Event loops. The default is half of the processors.")
    private int loops = Math.min(MAX_LOOPS, Math.max(1, Runtime.getRuntime().availableProcessors() / 2));

    RunCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Scenario scenario;
        LoadOptions options;
        try {
            scenario = crowd.scenario(console).withThresholds(results.thresholds());
            options = options(scenario);
            results.readBaseline(console);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()));
        }
        results.checkPaths();
        try (LoadNetwork network = LoadNetwork.open(loops)) {
            network.tls(trust.read());
            LoadRun run = LoadRun.at(network, url, options);
            if (prometheus != null) {
                console.err().println("serving " + network.serveMetrics(prometheus.resolve(), run));
                console.err().flush();
            }
            StopSignal signal = StopSignal.runs(run::stop);
            try (signal) {
                return results.deliver(measure(network, run, scenario, options), console);
            }
        }
    }

    private LoadOptions options(Scenario scenario) {
        check(loops >= 1 && loops <= MAX_LOOPS, "--loops must be from 1 to " + MAX_LOOPS);
        check(maxParticipants >= 2 && maxParticipants <= 1_000_000, "--max-participants must be from 2 to 1,000,000");
        check(observers >= 1, "--observers must be at least 1");
        check(!findMax || shard.count() == 1, "--find-max needs the whole crowd, so it does not go with --shard");
        check(shard.count() <= scenario.participants(), "there are more shards than participants");
        LoadOptions options = connection
                .options()
                .shard(shard)
                .seed(seed)
                .observers(observers)
                .stopEarly(stopEarly);
        if (startAt != null) {
            check(!findMax, "--find-max makes many runs, so it does not go with --start-at");
            Instant now = Instant.EPOCH.plusNanos(Network.nowNanos());
            check(
                    Duration.between(now, startAt).abs().toDays() < 1,
                    "--start-at must be within a day of now, and is " + startAt);
            options.startAt(startAt);
        }
        return sight == null ? options : options.sight(sight);
    }

    private static void check(boolean holds, String message) {
        if (!holds) {
            throw new IllegalArgumentException(message);
        }
    }

    private LoadResult measure(LoadNetwork network, LoadRun run, Scenario scenario, LoadOptions options)
            throws IOException {
        try (StatusLine status = new StatusLine(console, network::nowNanos)) {
            options.progress(progress -> status.show(progress.line()));
            return findMax
                    ? run.findMax(scenario, maxParticipants, trial -> status.keep(trial.line()))
                    : run.run(scenario);
        }
    }
}
