package dev.vwip.replay.live;

import dev.vwip.replay.ReplayOptions;
import dev.vwip.replay.ReplayReport;
import dev.vwip.replay.recorded.RecordedCrowd;
import dev.vwip.transport.Node;
import dev.vwip.transport.session.Counters;
import dev.vwip.wire.MxpUrl;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** What all the participants of one replay share: the target, the start and the counts. It is also their lock. */
public final class ReplayRun {
    public final RecordedCrowd crowd;
    public final ReplayOptions options;
    /** For each of the chosen bubbles. */
    public final List<InetSocketAddress> addresses;

    final List<MxpUrl> urls;
    final RandomGenerator random;
    public final ReplayCounts counts = new ReplayCounts();
    final Counters counters = new Counters();
    public final List<ReplayedParticipant> participants = new ArrayList<>();
    public final CompletableFuture<ReplayReport> finished = new CompletableFuture<>();

    private final List<ReplayCopy> copies = new ArrayList<>();
    private int bound;
    private int ended;
    private long startNanos = Node.NEVER;

    public ReplayRun(
            RecordedCrowd crowd,
            ReplayOptions options,
            List<InetSocketAddress> addresses,
            List<MxpUrl> urls,
            RandomGenerator random) {
        this.crowd = crowd;
        this.options = options;
        this.addresses = addresses;
        this.urls = urls;
        this.random = random;
        for (int number = 1; number <= options.copies(); number++) {
            copies.add(new ReplayCopy(
                    this, options.copies() == 1 ? LiveIds.asRecorded(crowd) : LiveIds.fresh(crowd, number, random)));
        }
        copies.forEach(copy -> participants.addAll(copy.participants));
    }

    /** Where each participant connects to. */
    public List<InetSocketAddress> targets() {
        return participants.stream()
                .map(replayed -> addresses.get(replayed.recorded.bubble))
                .toList();
    }

    /** The clock starts when the last participant has its socket. */
    void bound() {
        if (++bound == participants.size()) {
            participants.forEach(ReplayedParticipant::wake);
        }
    }

    boolean hasStarted(long now) {
        if (startNanos == Node.NEVER && bound == participants.size()) {
            startNanos = now;
        }
        return startNanos != Node.NEVER;
    }

    /** A recorded span at the replay's speed; no span is longer than years, so that sums cannot overflow. */
    long scaled(long nanos) {
        return (long) Math.min(nanos / options.speed(), 1e17);
    }

    long dueAt(long offsetNanos) {
        return startNanos + scaled(offsetNanos);
    }

    public void stop() {
        counts.stopped = true;
        participants.forEach(ReplayedParticipant::wake);
    }

    void ended(long now) {
        if (++ended == participants.size()) {
            copies.forEach(copy -> copy.finish(now));
            boolean timed = options.speed() != ReplayOptions.MAX_SPEED;
            finished.complete(counts.report(participants.size(), Duration.ofNanos(now - startNanos), timed));
        }
    }
}
