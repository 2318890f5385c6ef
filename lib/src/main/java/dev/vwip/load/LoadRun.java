package dev.vwip.load;

import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Puts a scenario on a bubble and measures it. Every participant is a real connection with a socket of its own.
 *
 * <pre>{@code
 * try (LoadNetwork network = LoadNetwork.open(1)) {
 *     LoadResult result = new LoadRun(network, url, new LoadOptions()).run(Scenario.walkers().withParticipants(200));
 * }
 * }</pre>
 */
public final class LoadRun {
    private static final long SECOND = 1_000_000_000;
    private static final long GLANCE_NANOS = 50_000_000;
    private static final long JOIN_GLANCE_NANOS = 1_000_000;
    private static final int MAX_JOINING = 25;
    private static final int MAX_DRAIN_SECONDS = 5;
    private static final long FAREWELL_NANOS = 5 * SECOND;

    /**
     * How a run goes. The figures are those of the last second, and NaN where it had no samples.
     *
     * @param phase {@code joining}, {@code warming up}, {@code running} or {@code finishing}
     * @param done of the measured time, from 0 to 1
     */
    public record Progress(
            String phase, double done, int present, double updatesPerSecond, double p99Ms, long failures) {
        /** All of it, on a line of under 80 columns. */
        public String line() {
            String figures = phase.equals("joining") || phase.equals("finishing")
                    ? ""
                    : ", " + Quantities.count(updatesPerSecond) + " updates/s, p99 " + Quantities.millis(p99Ms);
            return phase + (phase.equals("running") ? " " + Math.round(100 * done) + "%" : "") + ": "
                    + Quantities.count(present) + " in" + figures
                    + (failures == 0 ? "" : ", " + Quantities.count((double) failures) + " failed");
        }
    }

    private final Platform platform;
    private final MxpUrl url;
    private final LoadOptions options;
    private volatile boolean stopped;

    public LoadRun(Platform platform, MxpUrl url, LoadOptions options) {
        this.platform = platform;
        this.url = url;
        this.options = options;
    }

    /** From any thread: ends the run early. It still returns what it has measured. */
    public void stop() {
        stopped = true;
    }

    /**
     * Runs a scenario to its end.
     *
     * @throws dev.vwip.participant.NoAnswerException if nobody has joined and the bubble does not answer
     * @throws dev.vwip.participant.RefusedException if nobody has joined and the bubble refuses
     */
    public LoadResult run(Scenario scenario) throws IOException {
        return new Attempt(scenario).run();
    }

    /**
     * Finds, to within 5%, the largest crowd that passes: it doubles the scenario's until a run fails, and then bisects.
     * A scenario with no thresholds gets {@code delivered>=0.99} and {@code latency.p99<=100ms}.
     *
     * @param limit the largest crowd to try
     * @param tried is told of each run
     * @return the result of the largest crowd that passed, or else of the smallest, with every run's figures
     */
    public LoadResult findMax(Scenario scenario, int limit, Consumer<Trial> tried) throws IOException {
        Scenario judged = scenario.thresholds().isEmpty() ? scenario.withThresholds(Threshold.HOLDS) : scenario;
        Search search = new Search(scenario.participants(), limit);
        do {
            search.add(run(judged.withParticipants(search.next())), tried);
        } while (!stopped && !search.isDone());
        return search.result();
    }

    private final class Attempt {
        private final Scenario scenario;
        private final String id = UUID.randomUUID().toString().substring(0, 8);
        private final Crowd crowd;
        private final Roster roster;
        private final Tally total = new Tally();
        private final Timeline timeline = new Timeline(1);
        private long harvestedAt = platform.nowNanos();
        private long measuredFrom = Node.NEVER;

        Attempt(Scenario scenario) throws IOException {
            this.scenario = scenario;
            crowd = new Crowd(url.resolve(), url, options, id, scenario.participants());
            roster = new Roster(platform, crowd, scenario);
        }

        LoadResult run() throws IOException {
            Instant started = Instant.EPOCH.plusNanos(harvestedAt).truncatedTo(ChronoUnit.SECONDS);
            try {
                if (scenario.stages().isEmpty()) {
                    joinAll();
                }
                act();
                drain();
            } finally {
                dismissAll();
            }
            Conditions conditions = new Conditions(
                    scenario.name(),
                    url.toString(),
                    crowd.isExtended(),
                    options.impairment,
                    started,
                    seconds(),
                    stopped);
            List<Part> parts = List.of(new Part(id, options.shard));
            return new LoadResult(conditions, parts, total, timeline, scenario.thresholds(), List.of());
        }

        private double seconds() {
            return Math.max(0, crowd.endsAt - measuredFrom) / 1e9;
        }

        /** The first goes alone, so that a wrong address costs one socket. */
        private void joinAll() throws IOException {
            while (!stopped && (!roster.isFull() || crowd.joining.get() > 0)) {
                if (!roster.isFull() && crowd.joining.get() < (crowd.anyJoined ? MAX_JOINING : 1)) {
                    checkReachable();
                    roster.admit(platform.nowNanos());
                } else {
                    platform.sleep(JOIN_GLANCE_NANOS);
                }
                if (platform.nowNanos() - harvestedAt >= SECOND) {
                    harvest("joining", platform.nowNanos());
                }
            }
        }

        private void checkReachable() throws IOException {
            Throwable failure = crowd.anyJoined ? null : crowd.joinFailure;
            if (failure instanceof IOException silence) {
                throw silence;
            } else if (failure instanceof RuntimeException refusal) {
                throw refusal;
            }
        }

        private void act() throws IOException {
            harvest("joining", platform.nowNanos());
            long begins = platform.nowNanos();
            harvestedAt = begins;
            measuredFrom = begins + scenario.warmUp().toNanos();
            crowd.endsAt = measuredFrom + scenario.duration().toNanos();
            crowd.beginsAt = begins;
            roster.each(Bot::nudge);
            actUntil(measuredFrom, "warming up");
            actUntil(crowd.endsAt, "running");
        }

        private void actUntil(long end, String phase) throws IOException {
            while (harvestedAt < Math.min(end, crowd.endsAt)) {
                checkReachable();
                long now = platform.nowNanos();
                crowd.endsAt = stopped ? Math.min(now, crowd.endsAt) : crowd.endsAt;
                long harvestAt = Math.min(harvestedAt + SECOND, Math.min(end, crowd.endsAt));
                if (now >= harvestAt) {
                    harvest(phase, harvestAt);
                } else {
                    long next = Math.min(roster.ramp(now), Math.min(harvestAt, now + GLANCE_NANOS));
                    platform.sleep(Math.max(0, next - now));
                }
            }
        }

        /** Waits for what is on its way: a second, and longer while updates or joins still come. */
        private void drain() throws IOException {
            Impairment path = options.impairment;
            platform.sleep(2 * path.delay().plus(path.jitter()).toNanos() + SECOND * 3 / 4);
            harvest("finishing", crowd.endsAt);
            boolean busy = true;
            for (int i = 0; busy && i < 4 * MAX_DRAIN_SECONDS; i++) {
                platform.sleep(SECOND / 4);
                busy = harvest("finishing", crowd.endsAt).get(Count.UPDATES) > 0
                        || (crowd.joining.get() > 0 && !stopped);
            }
            checkReachable();
        }

        private void dismissAll() throws IOException {
            roster.each(Bot::dismiss);
            long deadline = platform.nowNanos() + FAREWELL_NANOS;
            while ((crowd.open.get() > 0 && platform.nowNanos() < deadline) || crowd.present.get() > 0) {
                platform.sleep(GLANCE_NANOS / 5);
            }
            harvest("finishing", harvestedAt);
        }

        /** Takes what has been counted up to {@code time}. What comes after the end belongs to the last second. */
        private Tally harvest(String phase, long time) {
            Tally tally = crowd.harvest(time >= measuredFrom ? measuredFrom : 0);
            double seconds = (time - harvestedAt) / 1e9;
            int present = crowd.present.get();
            if (time > measuredFrom) {
                total.add(tally);
                timeline.add((time - 1 - measuredFrom) / SECOND, seconds, seconds > 0 ? present : 0, tally);
            } else {
                total.add(tally.joinsAndFailures());
            }
            harvestedAt = time;
            crowd.takeCensus();
            double done = time > measuredFrom
                    ? (double) (time - measuredFrom) / scenario.duration().toNanos()
                    : 0;
            double rate = seconds > 0 ? tally.get(Count.UPDATES) / seconds : Double.NaN;
            options.progress.accept(new Progress(
                    phase, done, present, rate, Tally.percentileMs(tally.latency(), 99), total.get(Count.FAILURES)));
            return tally;
        }
    }
}
