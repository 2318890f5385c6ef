package dev.vwip.load;

import static java.util.Objects.requireNonNull;

import dev.vwip.participant.Attributes;
import dev.vwip.participant.Event;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import dev.vwip.transport.Counter;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One participant of a run: it joins, does what its group does when that is due, and measures what comes back. */
final class Bot implements Node, ParticipantListener {
    private static final long AUDIT_NANOS = 1_000_000_000;

    final Participant participant;
    final Mover mover;

    private final Crowd crowd;
    private final Group group;

    private final RandomWalk walk;
    private final Performer performer;
    private final Observer observer;
    private final Outbox counted = this::send;
    private final boolean scripted;
    private final long joinDue;
    /** Its place within each period, so that the crowd's movements are spread evenly. */
    private final long phaseNanos;

    private volatile Runnable wake = () -> {};
    private volatile boolean dismissed;
    private @Nullable Meter meter;
    private @Nullable Outbox out;
    private long now;
    private long readyAt = NEVER;
    private long stepAt = NEVER;
    private long auditAt = NEVER;
    /** Datagrams that brought no update at once. Movements that wait behind an event come out in the next poll. */
    private long undecidedBytes;

    private long leftAt = NEVER;
    private long resends;
    private long duplicates;
    private boolean begun;
    private boolean left;
    private boolean pollAgain;

    Bot(Crowd crowd, Seat seat, long joinDue, RandomGenerator random) {
        this.crowd = crowd;
        this.group = seat.group();
        this.joinDue = joinDue;
        scripted = group.script() != null;
        walk = new RandomWalk(group, random);
        phaseNanos = random.nextLong(group.periodNanos());
        participant = new Participant(crowd.address, crowd.url, joinOptions(seat));
        mover = new Mover(crowd, participant, walk.location(), group);
        observer = new Observer(crowd.trails, mover::moves);
        performer = new Performer(this, seat, random.nextLong());
        var unused = participant.ready().whenComplete((ready, failure) -> joined(failure));
    }

    private JoinOptions joinOptions(Seat seat) {
        return JoinOptions.as(crowd.prefix + "-" + (seat.number() + 1))
                .secret(crowd.options.secret)
                .plain(crowd.options.plain)
                .dotNetIds(crowd.options.dotNetIds)
                .avatar(Attributes.named(seat.name()).at(walk.location()))
                .listener(this);
    }

    CompletableFuture<Void> closed() {
        return participant.closed();
    }

    /** From any thread: has it look at the crowd's times again. */
    void nudge() {
        wake.run();
    }

    /** From any thread: has it close its account and leave. */
    void dismiss() {
        dismissed = true;
        wake.run();
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        this.wake = wake;
        participant.start(local, this::woken);
    }

    /** A call that it makes itself needs no trip through the event loop. */
    private void woken() {
        if (meter != null && Thread.holdsLock(meter)) {
            pollAgain = true;
        } else {
            wake.run();
        }
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        synchronized (meter()) {
            now = nowNanos;
            long before = tally().allUpdates();
            participant.receive(from, datagram, length, nowNanos);
            tally().add(Count.BYTES_RECEIVED, length);
            if (tally().allUpdates() > before) {
                tally().add(Count.UPDATE_BYTES, length);
            } else {
                undecidedBytes += length;
            }
        }
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        synchronized (meter()) {
            now = nowNanos;
            this.out = out;
            long before = tally().allUpdates();
            long deadline;
            do {
                deadline = left ? NEVER : act();
                pollAgain = false;
                deadline = Math.min(deadline, participant.poll(nowNanos, counted));
            } while (pollAgain);
            tally().add(Count.UPDATE_BYTES, tally().allUpdates() > before ? undecidedBytes : 0);
            undecidedBytes = 0;
            return left || !scripted ? deadline : Math.min(deadline, performer.nextDue(crowd.endsAt));
        }
    }

    private void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        tally().add(Count.BYTES_SENT, length);
        requireNonNull(out).send(to, bytes, length, segmentBytes);
    }

    private long act() {
        if (dismissed) {
            leave();
            return NEVER;
        }
        if (!begun && readyAt != NEVER && crowd.beginsAt != NEVER) {
            begin(Math.max(readyAt, crowd.beginsAt) + phaseNanos);
        }
        while (stepAt <= now) {
            step();
        }
        if (scripted) {
            performer.runDue(crowd.endsAt);
        }
        if (auditAt <= now) {
            audit();
        }
        return Math.min(stepAt, auditAt);
    }

    private void begin(long at) {
        begun = true;
        stepAt = group.speed() > 0 ? at : NEVER;
        auditAt = at
                + Math.floorMod(mover.avatar.id.hashCode(), AUDIT_NANOS / group.periodNanos() + 1)
                        * group.periodNanos();
        Optional.ofNullable(group.script()).ifPresent(script -> performer.start(script, at));
    }

    private void step() {
        if (stepAt >= crowd.endsAt) {
            stepAt = NEVER;
            return;
        }
        walk.step();
        Vec3 location = walk.location();
        mover.avatar.add(location, stepAt);
        tally().add(Count.MOVEMENTS, 1);
        tally().lagged(now - stepAt);
        stepAt += group.periodNanos();
        if (participant.owns(mover.avatar.id)) {
            participant.move(mover.avatar.id, location, walk.heading());
        } else {
            tally().failed("the avatar is gone", 1);
            stepAt = NEVER;
        }
    }

    private void audit() {
        auditAt += AUDIT_NANOS * (1 + (now - auditAt) / AUDIT_NANOS);
        if (scripted) {
            mover.catchUp();
        }
        observer.audit(mover.avatar.hasEnded() ? Census.EMPTY : crowd.census, mover.avatar.location(), now, tally());
        report();
    }

    private void report() {
        Map<Counter, Long> counters = participant.counters();
        long resent = counters.getOrDefault(Counter.RESENDS, 0L);
        long repeated = counters.getOrDefault(Counter.DUPLICATES, 0L);
        tally().add(Count.RESENDS, resent - resends);
        tally().add(Count.DUPLICATES, repeated - duplicates);
        resends = resent;
        duplicates = repeated;
    }

    private void leave() {
        left = true;
        leftAt = now;
        observer.close(now, tally());
        report();
        mover.leave();
        if (readyAt != NEVER) {
            crowd.present.decrementAndGet();
        }
        var unused = participant.leave();
    }

    private void joined(@Nullable Throwable thrown) {
        if (thrown == null && !left) {
            readyAt = now;
            pollAgain = true;
            tally().add(Count.JOINED, 1);
            answered(Tally.JOIN, joinDue, null);
            crowd.present.incrementAndGet();
            crowd.anyJoined = true;
        } else {
            answered(Tally.JOIN, joinDue, thrown);
        }
        if (thrown != null && !left) {
            crowd.joinFailure = cause(thrown);
            leave();
        }
        crowd.joining.decrementAndGet();
    }

    /** A request is over. One that was cut short by leaving soon after it proves nothing. */
    void answered(String command, long due, @Nullable Throwable failure) {
        if (failure == null) {
            tally().answered(command, now - due);
        } else if (leftAt - due > Observer.PATIENCE_NANOS) {
            failed(failure);
        }
    }

    void failed(@Nullable Throwable failure) {
        if (failure != null) {
            tally().failed(String.valueOf(cause(failure).getMessage()), 1);
        }
    }

    private static Throwable cause(Throwable thrown) {
        return thrown instanceof CompletionException ? requireNonNull(thrown.getCause()) : thrown;
    }

    long now() {
        return now;
    }

    @Override
    public void onEvent(Event event) {
        if (left) {
            return;
        }
        if (event instanceof Event.Appeared appeared) {
            Snapshot object = appeared.object();
            observer.appeared(object.id(), new Pose().set(object.location(), Quat.IDENTITY), now, tally());
        } else if (event instanceof Event.Disappeared gone) {
            observer.disappeared(gone.object().id(), now, tally());
        } else if (event instanceof Event.Acted acted) {
            performer.heard(acted.action().sourceObjectId());
        } else if (event instanceof Event.Interacted asked && !performer.isRunning()) {
            asked.answer().send(Failure.UNSUPPORTED, asked.interaction().name(), Payload.NONE);
        } else if (event instanceof Event.Disconnected broken) {
            performer.disconnected();
            tally().failed("disconnected: " + broken.reason(), 1);
        } else if (event instanceof Event.Joined joined && readyAt == NEVER) {
            mover.enter();
            crowd.bubble = joined.bubble();
            crowd.extended = joined.extended();
        }
    }

    @Override
    public void onMovement(UUID objectId, Pose pose) {
        if (!left) {
            observer.moved(objectId, pose, now, tally());
        }
    }

    private Meter meter() {
        if (meter == null) {
            meter = crowd.meter();
        }
        return meter;
    }

    Tally tally() {
        return meter().tally;
    }
}
