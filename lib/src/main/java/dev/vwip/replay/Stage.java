package dev.vwip.replay;

import dev.vwip.transport.Counters;
import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** What all the participants of one replay share: the target, the start and the score. It is also their lock. */
final class Stage {
    final Scene scene;
    final ReplayOptions options;
    final InetSocketAddress address;
    final MxpUrl url;
    final RandomGenerator random;
    final Score score = new Score();
    final Counters counters = new Counters();
    final List<Actor> actors = new ArrayList<>();
    final CompletableFuture<ReplayReport> finished = new CompletableFuture<>();

    private final List<Crowd> crowds = new ArrayList<>();
    private int bound;
    private int ended;
    private long startNanos = Node.NEVER;

    Stage(Scene scene, ReplayOptions options, InetSocketAddress address, MxpUrl url, RandomGenerator random) {
        this.scene = scene;
        this.options = options;
        this.address = address;
        this.url = url;
        this.random = random;
        for (int copy = 1; copy <= options.copies(); copy++) {
            crowds.add(new Crowd(this, copy));
        }
        crowds.forEach(crowd -> actors.addAll(crowd.actors));
    }

    /** The clock starts when the last participant has its socket. */
    void bound() {
        if (++bound == actors.size()) {
            actors.forEach(Actor::wake);
        }
    }

    boolean hasStarted(long now) {
        if (startNanos == Node.NEVER && bound == actors.size()) {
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

    void stop() {
        score.stopped = true;
        actors.forEach(Actor::wake);
    }

    void ended(long now) {
        if (++ended == actors.size()) {
            crowds.forEach(crowd -> crowd.finish(now));
            boolean timed = options.speed() != ReplayOptions.MAX_SPEED;
            finished.complete(score.report(actors.size(), Duration.ofNanos(now - startNanos), timed));
        }
    }
}
