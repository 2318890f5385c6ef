package dev.vwip.load.bots;

import static java.util.Objects.requireNonNull;

import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.load.measure.Observer;
import dev.vwip.load.measure.Trail;
import dev.vwip.load.scenario.GroupMember;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.wire.Ids;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One participant of a run: it joins, walks when that is due, and measures what comes back. */
abstract sealed class Bot implements Node, Outbox permits FullBot, LightBot {
    private static final long AUDIT_NANOS = 1_000_000_000;
    private static final String AVATAR_GONE = "the avatar is gone";

    final BotSettings settings;
    final RunState run;
    final GroupMember member;
    final Entrance entrance;
    final RandomWalk walk;
    final Trail avatar;

    /** Null for one that only takes its datagrams. */
    final @Nullable Observer observer;

    private final long periodNanos;
    private final long joinDue;
    private volatile Runnable wake = () -> {};
    private volatile boolean dismissed;
    private @Nullable EventLoopTally loop;
    private @Nullable Outbox out;
    private long now;
    private long readyAt = NEVER;
    private long stepAt = NEVER;
    private long auditAt = NEVER;
    /** Datagrams that brought no update at once. Movements that wait behind an event come out in the next poll. */
    private long undecidedBytes;

    private long leftAt = NEVER;
    private boolean joinIsOver;
    private boolean begun;
    private boolean pollAgain;

    Bot(RunState run, GroupMember member, long joinDue, RandomGenerator random) {
        this.settings = run.settings;
        this.run = run;
        this.member = member;
        entrance = run.entrance(member.group());
        this.joinDue = joinDue;
        periodNanos = member.periodNanos();
        walk = new RandomWalk(member.group(), random);
        UUID avatarId = Ids.random(run.random);
        double rate = OwnTrails.rateOf(member.group());
        avatar = member.group().visits() == null
                ? run.truth.avatarTrail(settings.numberInShard(member), avatarId, walk.location(), rate)
                : run.truth.objectTrail(avatarId, walk.location(), rate);
        observer = settings.isObserver(member) ? run.truth.newObserver(this::moves) : null;
    }

    /** Completes once it has left, and needs its socket no more. */
    abstract CompletableFuture<Void> closed();

    /** Takes a datagram. */
    abstract void deliver(InetSocketAddress from, byte[] datagram, int length);

    /** Does what its connection has due, sending through this, and returns the next deadline. */
    abstract long advance();

    abstract boolean hasAvatar();

    /** Sends the walk's pose. */
    abstract void move();

    /** Whether an object is one of its own. */
    abstract boolean moves(UUID id);

    /** Forgets its objects' trails, and takes leave of the bubble. */
    abstract void depart();

    /** Its group's time to act has come. */
    void onBegin(long at) {}

    /** Its walk is over. */
    void onStop() {}

    /** Its once-a-second look at the crowd is due. */
    void onAudit() {}

    /** From any thread: has it look at the crowd's times again. */
    final void nudge() {
        wake.run();
    }

    /** From any thread: has it close its account and leave. */
    final void dismiss() {
        dismissed = true;
        wake.run();
    }

    @Override
    public void start(InetSocketAddress local, Runnable wake) {
        this.wake = wake;
    }

    /** A call that it makes itself needs no trip through the event loop. */
    final void woken() {
        if (loop != null && Thread.holdsLock(loop)) {
            pollAgain = true;
        } else {
            wake.run();
        }
    }

    @Override
    public final void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        synchronized (loop()) {
            now = nowNanos;
            long before = tally().allUpdates();
            deliver(from, datagram, length);
            if (isBridged()) {
                return;
            }
            tally().add(Count.BYTES_RECEIVED, length);
            if (tally().allUpdates() > before) {
                tally().add(Count.UPDATE_BYTES, length);
            } else {
                undecidedBytes += length;
            }
        }
    }

    @Override
    public final long poll(long nowNanos, Outbox out) {
        synchronized (loop()) {
            now = nowNanos;
            // Storing a reference in an old object makes work for the next collection.
            if (!out.equals(this.out)) {
                this.out = out;
            }
            long before = tally().allUpdates();
            long deadline;
            do {
                deadline = hasLeft() ? NEVER : act();
                pollAgain = false;
                deadline = Math.min(deadline, advance());
            } while (pollAgain);
            tally().add(Count.UPDATE_BYTES, tally().allUpdates() > before ? undecidedBytes : 0);
            undecidedBytes = 0;
            return deadline;
        }
    }

    @Override
    public final void send(InetSocketAddress to, byte[] bytes, int length, int segmentBytes) {
        tally().add(Count.BYTES_SENT, isBridged() ? 0 : length);
        requireNonNull(out).send(to, bytes, length, segmentBytes);
    }

    private long act() {
        if (dismissed) {
            leave();
            return NEVER;
        }
        if (!joinIsOver) {
            long limit = joinDue + settings.joinTimeout().toNanos();
            if (now < limit) {
                return limit;
            }
            joined(new NoAnswerException("joining " + entrance.url + " took longer than "
                    + BigDecimal.valueOf(settings.joinTimeout().toMillis(), 3)
                            .stripTrailingZeros()
                            .toPlainString() + "s"));
            return NEVER;
        }
        if (!begun && readyAt != NEVER && run.beginsAt != NEVER) {
            begin(Math.max(readyAt, run.beginsAt) + (long) (periodNanos * member.phase()));
        }
        while (stepAt <= now) {
            step();
        }
        if (auditAt <= now) {
            audit();
        }
        return Math.min(stepAt, auditAt);
    }

    private void begin(long at) {
        begun = true;
        stepAt = member.group().speed() > 0 ? at : NEVER;
        auditAt = at + Math.floorMod(avatar.id.hashCode(), AUDIT_NANOS / periodNanos + 1) * periodNanos;
        onBegin(at);
    }

    private void step() {
        if (stepAt >= run.endsAt) {
            stepAt = NEVER;
            onStop();
            return;
        }
        walk.step();
        avatar.add(walk.x, walk.y, walk.z, stepAt);
        tally().add(Count.MOVEMENTS, 1);
        tally().lagged(now - stepAt);
        stepAt += periodNanos;
        if (hasAvatar()) {
            move();
        } else {
            tally().failed(AVATAR_GONE, 1);
            stepAt = NEVER;
        }
    }

    private void audit() {
        auditAt += AUDIT_NANOS * (1 + (now - auditAt) / AUDIT_NANOS);
        onAudit();
        if (observer != null) {
            run.truth.audit(observer, avatar, now, tally());
        }
    }

    private void leave() {
        leftAt = now;
        if (observer != null) {
            observer.close(now, tally());
        }
        if (isReady()) {
            run.present.decrementAndGet();
            // A walker finds that out at its next step, and a script may mean it.
            if (!hasAvatar() && member.group().speed() == 0 && member.group().script() == null) {
                tally().failed(AVATAR_GONE, 1);
            }
        }
        depart();
    }

    /** The bubble has let it in for the first time, so others look out for its avatar. */
    final void welcomed(float range, float perceptionRange, boolean extended) {
        run.truth.add(avatar);
        entrance.welcome = new Entrance.Welcome(range, perceptionRange, extended);
    }

    /** Its avatar is in and its view complete, or that has failed. Only the first call counts. */
    final void joined(@Nullable Throwable thrown) {
        if (joinIsOver) {
            return;
        }
        joinIsOver = true;
        // A join that was called off soon after it began proves nothing.
        if (thrown == null || leftAt - joinDue > Observer.PATIENCE_NANOS) {
            answered(LoadTally.JOIN, joinDue, thrown);
        }
        if (thrown == null && !hasLeft()) {
            readyAt = now;
            pollAgain = true;
            tally().add(Count.JOINED, 1);
            if (observer != null) {
                tally().add(Count.OBSERVERS, 1);
                observer.joined();
            }
            run.present.incrementAndGet();
            entrance.anyJoined = true;
        } else if (thrown != null && !hasLeft()) {
            entrance.joinFailure = cause(thrown);
            run.unansweredJoins.addAndGet(cause(thrown) instanceof NoAnswerException ? 1 : 0);
            leave();
        }
        run.joining.decrementAndGet();
    }

    /** A request is over. */
    final void answered(String command, long due, @Nullable Throwable failure) {
        if (failure == null) {
            tally().answered(command, now - due);
        } else {
            failed(failure);
        }
    }

    final void failed(@Nullable Throwable failure) {
        if (failure != null) {
            tally().failed(String.valueOf(cause(failure).getMessage()), 1);
        }
    }

    final void disconnected(String reason) {
        tally().failed("disconnected: " + reason, 1);
    }

    static Throwable cause(Throwable thrown) {
        return thrown instanceof CompletionException ? requireNonNull(thrown.getCause()) : thrown;
    }

    /** Whether it goes through the gateway, so that its datagrams stay in memory, and are not counted. */
    final boolean isBridged() {
        return entrance.gateway != null;
    }

    final long now() {
        return now;
    }

    final boolean isReady() {
        return readyAt != NEVER;
    }

    final boolean hasLeft() {
        return leftAt != NEVER;
    }

    final EventLoopTally loop() {
        if (loop == null) {
            loop = run.loop(member.group());
        }
        return loop;
    }

    final LoadTally tally() {
        return loop().tally;
    }
}
