package dev.vwip.load.bots;

import dev.vwip.load.Group;
import dev.vwip.load.Impairment;
import dev.vwip.load.LoadRun;
import dev.vwip.load.Platform;
import dev.vwip.load.Scenario;
import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.load.measure.TimeSeries;
import dev.vwip.transport.Node;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Takes one run through its phases, on the calling thread: joining, warming up, running and finishing. */
public final class ScenarioRunner {
    private static final long SECOND = 1_000_000_000;
    private static final long GLANCE_NANOS = 50_000_000;
    private static final long JOIN_GLANCE_NANOS = 1_000_000;
    private static final int MAX_JOINING = 25;
    private static final int MAX_DRAIN_SECONDS = 5;
    private static final int MIN_TELLING_SECONDS = 5;

    /** A bubble may slow a sender down, so that what scripts sent takes this long to arrive. */
    private static final int MAX_LEAVING_SECONDS = 60;

    private static final int MAX_LEAVING_SECONDS_WHEN_STOPPED = 7;

    public final TimeSeries timeline = new TimeSeries(1);

    private final LoadTally total = new LoadTally();
    private final Platform platform;
    private final Scenario scenario;
    private final Consumer<LoadRun.Progress> progress;
    private final BooleanSupplier stopped;
    private final RunState run;
    private final BotLauncher launcher;
    private volatile long harvestedAt;
    private volatile long lateNanos;

    /** Seconds of the whole crowd that would have given as many updates. */
    private double fullSeconds;

    private volatile long measuredFrom = Node.NEVER;

    public ScenarioRunner(
            Platform platform,
            Scenario scenario,
            BotSettings settings,
            Consumer<LoadRun.Progress> progress,
            BooleanSupplier stopped)
            throws IOException {
        this.platform = platform;
        this.scenario = scenario;
        this.progress = progress;
        this.stopped = stopped;
        run = new RunState(platform, settings, scenario.groups());
        launcher = new BotLauncher(platform, run, scenario);
        harvestedAt = platform.nowNanos();
        scenario.groups().forEach(group -> total.group(group.name()));
    }

    public void run() throws IOException {
        try {
            if (scenario.stages().isEmpty()) {
                joinAll();
            }
            awaitStart();
            act();
            launcher.abandonVisitors();
            drain();
        } finally {
            dismissAll();
        }
    }

    /** From any thread: a copy of what has been counted. */
    public LoadTally total() {
        LoadTally copy = new LoadTally();
        synchronized (total) {
            copy.add(total);
        }
        return copy;
    }

    /** The measured time. */
    public double seconds() {
        return Math.max(0, Math.min(harvestedAt, run.endsAt) - measuredFrom) / 1e9;
    }

    /** How long after the moment that it was given the crowd began. */
    public double lateSeconds() {
        return lateNanos / 1e9;
    }

    /** At most how many times its present number of samples the whole run is likely to have: twice what a full crowd would give. */
    public double growth() {
        return fullSeconds < MIN_TELLING_SECONDS
                ? Double.POSITIVE_INFINITY
                : 2 * (fullSeconds + scenario.duration().toMillis() / 1e3 - seconds()) / fullSeconds;
    }

    /** The names of the groups that come through a gateway. */
    public Set<String> gatewayGroups() {
        return scenario.groups().stream()
                .filter(group -> run.entrance(group).gateway != null)
                .map(Group::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Whether the bubble and the bots spoke the extension. */
    public boolean isExtended() {
        return run.isExtended();
    }

    /** The first goes alone, so that a wrong address costs one socket. A dead bubble costs one wait, whatever the crowd. */
    private void joinAll() throws IOException {
        while (!stopped.getAsBoolean() && (!launcher.isFull() || run.joining.get() > 0)) {
            if (run.unansweredJoins.get() >= MAX_JOINING) {
                launcher.abandon("not tried, after " + MAX_JOINING + " joins had got no answer");
            }
            if (!launcher.isFull() && run.joining.get() < (launcher.isNextWayKnown() ? MAX_JOINING : 1)) {
                checkReachable();
                launcher.admit(platform.nowNanos());
            } else {
                platform.sleep(JOIN_GLANCE_NANOS);
            }
            if (platform.nowNanos() - harvestedAt >= SECOND) {
                harvest("joining", platform.nowNanos());
            }
        }
    }

    private void checkReachable() throws IOException {
        for (Entrance entrance : run.entrances.values()) {
            entrance.checkReachable();
        }
    }

    /** Those who have joined stand still until then. */
    private void awaitStart() throws IOException {
        Instant moment = run.settings.startAt();
        if (moment == null) {
            return;
        }
        long startAt = ChronoUnit.NANOS.between(Instant.EPOCH, moment);
        checkReachable();
        lateNanos = Math.max(0, platform.nowNanos() - startAt);
        for (long now = platform.nowNanos(); now < startAt && !stopped.getAsBoolean(); now = platform.nowNanos()) {
            if (now - harvestedAt >= SECOND) {
                harvest("waiting", now);
            }
            platform.sleep(Math.min(GLANCE_NANOS, startAt - now));
        }
    }

    private void act() throws IOException {
        harvest("joining", platform.nowNanos());
        long begins = platform.nowNanos();
        harvestedAt = begins;
        measuredFrom = begins + scenario.warmUp().toNanos();
        run.endsAt = measuredFrom + scenario.duration().toNanos();
        run.beginsAt = begins;
        launcher.each(Bot::nudge);
        actUntil(measuredFrom, "warming up");
        actUntil(run.endsAt, "running");
    }

    private void actUntil(long end, String phase) throws IOException {
        while (harvestedAt < Math.min(end, run.endsAt)) {
            checkReachable();
            long now = platform.nowNanos();
            run.endsAt = stopped.getAsBoolean() ? Math.min(now, run.endsAt) : run.endsAt;
            long harvestAt = Math.min(harvestedAt + SECOND, Math.min(end, run.endsAt));
            if (now >= harvestAt) {
                harvest(phase, harvestAt);
            } else {
                long next = Math.min(launcher.advance(now), Math.min(harvestAt, now + GLANCE_NANOS));
                platform.sleep(Math.max(0, next - now));
            }
        }
    }

    /** Waits for what is on its way: a second, and longer while updates or joins still come. */
    private void drain() throws IOException {
        Impairment path = run.settings.impairment();
        platform.sleep(2 * path.delay().plus(path.jitter()).toNanos() + SECOND * 3 / 4);
        harvest("finishing", run.endsAt);
        boolean busy = true;
        for (int i = 0;
                (busy && i < 4 * MAX_DRAIN_SECONDS) || (run.joining.get() > 0 && !stopped.getAsBoolean());
                i++) {
            platform.sleep(SECOND / 4);
            busy = harvest("finishing", run.endsAt).get(Count.UPDATES) > 0;
        }
        checkReachable();
    }

    /** Each bot leaves once all that it sent has arrived, and counts a failure if the bubble does not confirm that. */
    private void dismissAll() throws IOException {
        launcher.each(Bot::dismiss);
        long began = platform.nowNanos();
        for (int glance = 1; !run.open.isEmpty() && platform.nowNanos() - began < leavingSeconds() * SECOND; glance++) {
            platform.sleep(GLANCE_NANOS);
            if (glance % (SECOND / GLANCE_NANOS) == 0) {
                harvest("finishing", harvestedAt);
            }
        }
        run.open.forEach(bot -> run.loop(bot.member.group())
                .tally
                .failed("messages were still undelivered after " + leavingSeconds() + "s of leaving", 1));
        harvest("finishing", harvestedAt);
    }

    private int leavingSeconds() {
        return stopped.getAsBoolean() ? MAX_LEAVING_SECONDS_WHEN_STOPPED : MAX_LEAVING_SECONDS;
    }

    /** Takes what has been counted up to {@code time}. What comes after the end belongs to the last second. */
    private LoadTally harvest(String phase, long time) {
        LoadTally tally = run.harvest(time >= measuredFrom ? measuredFrom : 0);
        double seconds = (time - harvestedAt) / 1e9;
        int present = run.present.get();
        synchronized (total) {
            total.add(time > measuredFrom ? tally : tally.joinsAndFailures());
        }
        if (time > measuredFrom) {
            double share = Math.min(1, (double) present * run.settings.shard().count() / scenario.participants());
            fullSeconds += seconds * share * share;
            timeline.add((time - 1 - measuredFrom) / SECOND, seconds, seconds > 0 ? present : 0, tally);
        }
        harvestedAt = time;
        run.truth.survey(run.sightMetres());
        double done = time > measuredFrom
                ? (double) (time - measuredFrom) / scenario.duration().toNanos()
                : 0;
        double rate = seconds > 0 ? tally.get(Count.UPDATES) / seconds : Double.NaN;
        progress.accept(new LoadRun.Progress(
                phase, done, present, rate, LoadTally.percentileMs(tally.latency(), 99), total.get(Count.FAILURES)));
        return tally;
    }
}
