package dev.vwip.replay;

import dev.vwip.transport.Encoded;
import dev.vwip.transport.Node;
import dev.vwip.transport.Order;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.Session;
import dev.vwip.transport.SessionLimits;
import dev.vwip.transport.SessionListener;
import dev.vwip.transport.Sessions;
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
final class Actor implements Node, SessionListener {
    /** How long a step waits to hear of its object or its interaction. */
    private static final long PATIENCE_NANOS = 5_000_000_000L;
    /** How long an acknowledged leave waits for its answer, which is not guaranteed. */
    private static final long FAREWELL_NANOS = 500_000_000;
    /** At the maximum speed, answers are read after every datagram of movements or so. */
    private static final int STEPS_PER_TURN = 32;

    private static final int MAX_UNGUARANTEED_BYTES = 1300;

    final Role role;
    final String name;
    final Sight sight;

    private final Stage stage;
    private final Crowd crowd;
    private final Sessions sessions;
    private final Requests requests;
    private final Translation translation;
    private Runnable wake = () -> {};
    private @Nullable Session session;
    private Mxp.@Nullable JoinResponse welcome;
    private int next;
    private long now;
    private long giveUpAt = NEVER;
    private long closeAt = NEVER;
    private boolean ended;

    Actor(Stage stage, Crowd crowd, Role role) {
        this.stage = stage;
        this.crowd = crowd;
        this.role = role;
        name = crowd.liveName(role.join.identifier());
        sight = new Sight(stage.scene.tables, id -> !crowd.recordedObject(id).equals(Ids.NIL));
        sessions = new Sessions(stage.random, stage.counters, SessionLimits.DEFAULT, opening -> null);
        requests = new Requests(stage, crowd, name);
        translation = new Translation(stage.scene, crowd, role);
    }

    void wake() {
        wake.run();
    }

    @Override
    public void start(InetSocketAddress local, Runnable waker) {
        synchronized (stage) {
            wake = waker;
            stage.bound();
        }
    }

    @Override
    public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {
        synchronized (stage) {
            now = nowNanos;
            sessions.receive(from, datagram, length, now);
        }
    }

    @Override
    public long poll(long nowNanos, Outbox out) {
        synchronized (stage) {
            now = nowNanos;
            if (!stage.hasStarted(now)) {
                return NEVER;
            }
            if (stage.score.stopped) {
                leaveEarly();
            }
            if (now >= closeAt && session != null) {
                session.close();
            }
            sessions.poll(now, out);
            long due = act(out);
            sessions.flushQueued(now, out);
            due = Math.min(Math.min(due, sessions.poll(now, out)), ended ? NEVER : closeAt);
            return Math.min(Math.min(due, requests.expire(now)), crowd.poll(now));
        }
    }

    /** Takes the steps that are due, and returns when the next one is. */
    private long act(Outbox out) {
        for (int turn = 0; next < role.steps.size(); turn++) {
            Step step = role.steps.get(next);
            long readyAt = readyAt(step);
            if (readyAt > now || turn == STEPS_PER_TURN) {
                return Math.max(readyAt, now);
            }
            next++;
            giveUpAt = NEVER;
            crowd.passed(step);
            if (take(step)) {
                stage.score.sent++;
                stage.score.late(now - crowd.dueAt(step));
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
    private long readyAt(Step step) {
        if (crowd.dueAt(step) > now) {
            return crowd.dueAt(step);
        }
        if (!crowd.allows(this, step) || (session != null && (welcome == null || mustNotOvertake(step, session)))) {
            return NEVER;
        }
        if (translation.lacks(step)) {
            giveUpAt = Math.min(giveUpAt, now + PATIENCE_NANOS);
            if (now < giveUpAt) {
                return giveUpAt;
            }
            translation.giveUp(step);
        }
        return now;
    }

    private static boolean mustNotOvertake(Step step, Session open) {
        return !step.type.guaranteed() && open.backlog(Session.GENERAL_LANE) > 0;
    }

    private boolean take(Step step) {
        if (session == null) {
            session = sessions.open(stage.address);
            session.listen(this);
            Encoded join = Encoded.of(translation.join(stage.url));
            requests.sent(session.send(join, Session.GENERAL_LANE, Order.FIRST, null), step, now);
            return true;
        }
        Encoded message = step.type.extension() && !bubbleIsExtended() ? null : translation.translate(step);
        if (message == null || (!step.type.guaranteed() && step.body.length > MAX_UNGUARANTEED_BYTES)) {
            return false;
        }
        send(session, step, message);
        return true;
    }

    private void send(Session open, Step step, Encoded message) {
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
        if (next == role.steps.size()) {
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
        for (; next < role.steps.size(); next++) {
            crowd.passed(role.steps.get(next));
            skip(role.steps.get(next));
        }
    }

    private void skip(Step step) {
        // A participant that is not in has no leave to take.
        stage.score.skipped += step.type == MessageType.LEAVE_REQUEST ? 0 : 1;
        crowd.settled(step);
    }

    private boolean bubbleIsExtended() {
        return welcome != null && welcome.program().extended();
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        translation.learn(message, messageId);
        if (message instanceof Message.Response response) {
            answered(response);
        } else if (message instanceof Extension.Refusal refusal) {
            requests.explained(refusal);
        } else if (message instanceof Mxp.LeaveRequest && session != null) {
            session.sendUnguaranteed(Encoded.of(new Mxp.LeaveResponse(messageId, Failure.NONE)));
            if (next < role.steps.size()) {
                stage.score.differs(name + ": the bubble took its leave");
            }
            session.close();
        } else if (stage.options.verify()) {
            sight.take(message, packet, now);
        }
    }

    private void answered(Message.Response response) {
        if (response instanceof Mxp.JoinResponse answer && welcome == null) {
            welcomed(answer);
        }
        Step request = requests.answered(response);
        if (request != null) {
            translation.answered(request, response.failureCode());
        }
        boolean refusedJoin = response instanceof Mxp.JoinResponse && response.failureCode() != Failure.NONE;
        if (session != null && (refusedJoin || response instanceof Mxp.LeaveResponse)) {
            session.close();
        }
    }

    private void welcomed(Mxp.JoinResponse answer) {
        welcome = answer;
        stage.score.answered = true;
        if (answer.failureCode() != Failure.NONE) {
            return;
        }
        stage.score.joined++;
        if (role.welcome != null) {
            crowd.welcomed(role.welcome, answer);
        }
        if (session != null && bubbleIsExtended()) {
            session.pipeline();
        } else if (role.steps.stream().anyMatch(step -> step.type.extension())) {
            stage.score.differs(name + ": the bubble lacks the extension, so the messages that need it are skipped");
        }
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        sight.move(objectIndex, pose, packet);
    }

    @Override
    public void onEnd(Session.End end) {
        if (end != Session.End.CLOSED) {
            stage.score.differs(
                    name + (welcome == null ? ": no answer to the join" : ": the bubble stopped answering"));
        }
        if (end != Session.End.CLOSED && !stage.score.answered) {
            stage.stop();
        }
        ended = true;
        requests.abandon(end == Session.End.CLOSED);
        skipTheRest();
        stage.ended(now);
    }
}
