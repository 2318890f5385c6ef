package dev.vwip.replay.live;

import dev.vwip.replay.recorded.ObservedObjects;
import dev.vwip.replay.recorded.RecordedParticipant;
import dev.vwip.replay.recorded.RecordedStep;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Order;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionLimits;
import dev.vwip.transport.session.SessionListener;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Acts out one recorded participant on a live connection. */
final class ReplayedParticipant implements Node, SessionListener {
    /** How long a step waits to hear of its object or its interaction. */
    private static final long PATIENCE_NANOS = 5_000_000_000L;
    /** How long an acknowledged leave waits for its answer, which is not guaranteed. */
    private static final long FAREWELL_NANOS = 500_000_000;
    /** At the maximum speed, answers are read after every datagram of movements or so. */
    private static final int STEPS_PER_TURN = 32;

    private static final int MAX_UNGUARANTEED_BYTES = 1300;

    final RecordedParticipant recorded;
    final String name;
    final ObservedObjects view;

    private final ReplayRun run;
    private final ReplayCopy copy;
    private final Sessions sessions;
    private final AnswerTracker requests;
    private final StepTranslator translator;
    private Runnable wake = () -> {};
    private @Nullable Session session;
    private Mxp.@Nullable JoinResponse welcome;
    private int next;
    private long now;
    private long giveUpAt = NEVER;
    private long closeAt = NEVER;
    private boolean ended;

    ReplayedParticipant(ReplayRun run, ReplayCopy copy, RecordedParticipant recorded) {
        this.run = run;
        this.copy = copy;
        this.recorded = recorded;
        name = copy.ids.liveName(recorded.join.identifier());
        view = new ObservedObjects(
                run.recordedBubble.tables, id -> !copy.ids.recordedObject(id).equals(Ids.NIL));
        sessions = new Sessions(run.random, run.counters, SessionLimits.DEFAULT, opening -> null);
        requests = new AnswerTracker(run, copy, name);
        translator = new StepTranslator(run.recordedBubble, copy.ids, recorded);
    }

    void wake() {
        wake.run();
    }

    @Override
    public void start(InetSocketAddress local, Runnable waker) {
        synchronized (run) {
            wake = waker;
            run.bound();
        }
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        synchronized (run) {
            now = nowNanos;
            sessions.receive(from, datagram, length, now);
        }
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        synchronized (run) {
            now = nowNanos;
            if (!run.hasStarted(now)) {
                return NEVER;
            }
            if (run.counts.stopped) {
                leaveEarly();
            }
            if (now >= closeAt && session != null) {
                session.close();
            }
            sessions.poll(now, out);
            long due = act(out);
            sessions.flushQueued(now, out);
            due = Math.min(Math.min(due, sessions.poll(now, out)), ended ? NEVER : closeAt);
            return Math.min(Math.min(due, requests.expire(now)), copy.poll(now));
        }
    }

    /** Takes the steps that are due, and returns when the next one is. */
    private long act(Outbox out) {
        for (int turn = 0; next < recorded.steps.size(); turn++) {
            RecordedStep step = recorded.steps.get(next);
            long readyAt = readyAt(step);
            if (readyAt > now || turn == STEPS_PER_TURN) {
                return Math.max(readyAt, now);
            }
            next++;
            giveUpAt = NEVER;
            copy.passed(step);
            if (take(step)) {
                run.counts.sent++;
                run.counts.late(now - copy.dueAt(step));
            } else {
                skip(step);
            }
            if (step.type.guaranteed()) {
                sessions.flushQueued(now, out);
            }
        }
        return NEVER;
    }

    /** What ends a wait with no deadline is a datagram or a wake, and a poll follows either. */
    private long readyAt(RecordedStep step) {
        if (copy.dueAt(step) > now) {
            return copy.dueAt(step);
        }
        if (!copy.allows(this, step) || (session != null && (welcome == null || mustNotOvertake(step, session)))) {
            return NEVER;
        }
        if (translator.lacks(step)) {
            giveUpAt = Math.min(giveUpAt, now + PATIENCE_NANOS);
            if (now < giveUpAt) {
                return giveUpAt;
            }
            translator.giveUp(step);
        }
        return now;
    }

    private static boolean mustNotOvertake(RecordedStep step, Session open) {
        return !step.type.guaranteed() && open.backlog(Session.GENERAL_LANE) > 0;
    }

    private boolean take(RecordedStep step) {
        if (session == null) {
            session = sessions.open(run.address);
            session.listen(this);
            Encoded join = Encoded.of(translator.join(run.url));
            requests.sent(session.send(join, Session.GENERAL_LANE, Order.FIRST, null), step, now);
            return true;
        }
        Encoded message = step.type.extension() && !bubbleIsExtended() ? null : translator.translate(step);
        if (message == null || (!step.type.guaranteed() && step.body.length > MAX_UNGUARANTEED_BYTES)) {
            return false;
        }
        send(session, step, message);
        return true;
    }

    private void send(Session open, RecordedStep step, Encoded message) {
        if (!step.type.guaranteed()) {
            open.sendUnguaranteed(message);
            return;
        }
        int id = step.type == MessageType.LEAVE_REQUEST
                ? leave(open)
                : open.send(message, Session.GENERAL_LANE, Order.LANE, null);
        if (step.isRequest()) {
            requests.sent(id, step, now);
        }
    }

    private int leave(Session open) {
        return open.send(
                Encoded.of(new Mxp.LeaveRequest()),
                Session.GENERAL_LANE,
                Order.LAST,
                () -> closeAt = now + FAREWELL_NANOS);
    }

    private void leaveEarly() {
        if (next == recorded.steps.size()) {
            return;
        }
        skipTheRest();
        if (session == null) {
            onEnd(Session.End.CLOSED);
        } else if (welcome == null) {
            session.close();
        } else {
            leave(session);
        }
    }

    private void skipTheRest() {
        for (; next < recorded.steps.size(); next++) {
            copy.passed(recorded.steps.get(next));
            skip(recorded.steps.get(next));
        }
    }

    private void skip(RecordedStep step) {
        // A participant that is not in has no leave to take.
        run.counts.skipped += step.type == MessageType.LEAVE_REQUEST ? 0 : 1;
        copy.settled(step);
    }

    private boolean bubbleIsExtended() {
        return welcome != null && welcome.program().extended();
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        translator.learn(message, messageId);
        if (message instanceof Message.Response response) {
            answered(response);
        } else if (message instanceof Extension.Refusal refusal) {
            requests.explained(refusal);
        } else if (message instanceof Mxp.LeaveRequest && session != null) {
            session.sendUnguaranteed(Encoded.of(new Mxp.LeaveResponse(messageId, Failure.NONE)));
            if (next < recorded.steps.size()) {
                run.counts.differs(name + ": the bubble took its leave");
            }
            session.close();
        } else if (run.options.verify()) {
            view.take(message, packet, now);
        }
    }

    private void answered(Message.Response response) {
        if (response instanceof Mxp.JoinResponse answer && welcome == null) {
            welcomed(answer);
        }
        RecordedStep request = requests.answered(response);
        if (request != null) {
            translator.answered(request, response.failureCode());
        }
        boolean refusedJoin = response instanceof Mxp.JoinResponse && response.failureCode() != Failure.NONE;
        if (session != null && (refusedJoin || response instanceof Mxp.LeaveResponse)) {
            session.close();
        }
    }

    private void welcomed(Mxp.JoinResponse answer) {
        welcome = answer;
        run.counts.answered = true;
        if (answer.failureCode() != Failure.NONE) {
            return;
        }
        run.counts.joined++;
        if (recorded.welcome != null) {
            copy.ids.welcomed(recorded.welcome, answer);
        }
        if (session != null && bubbleIsExtended()) {
            session.pipeline();
        } else if (recorded.steps.stream().anyMatch(step -> step.type.extension())) {
            run.counts.differs(name + ": the bubble lacks the extension, so the messages that need it are skipped");
        }
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        view.move(objectIndex, pose, packet);
    }

    @Override
    public void onEnd(Session.End end) {
        if (end != Session.End.CLOSED) {
            run.counts.differs(name + (welcome == null ? ": no answer to the join" : ": the bubble stopped answering"));
        }
        if (end != Session.End.CLOSED && !run.counts.answered) {
            run.stop();
        }
        ended = true;
        requests.abandon(end == Session.End.CLOSED);
        skipTheRest();
        run.ended(now);
    }
}
