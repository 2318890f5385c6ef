package dev.vwip.replay.live;

import dev.vwip.capture.history.ObjectReport;
import dev.vwip.participant.UndeliveredException;
import dev.vwip.participant.connection.ClientHandshake;
import dev.vwip.participant.connection.Disconnection;
import dev.vwip.participant.connection.Disconnection.Cause;
import dev.vwip.replay.recorded.RecordedParticipant;
import dev.vwip.replay.recorded.RecordedStep;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Session;
import dev.vwip.transport.session.SessionLimits;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import java.net.InetSocketAddress;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Acts out one recorded participant on a live connection. */
final class ReplayedParticipant implements Node, ClientHandshake.Listener {
    /** How long a step waits to hear of its object or its interaction. */
    private static final long PATIENCE_NANOS = 5_000_000_000L;
    /** At the maximum speed, answers are read after every datagram of movements or so. */
    private static final int STEPS_PER_TURN = 32;

    private static final int MAX_UNGUARANTEED_BYTES = 1300;

    /** With this much unacknowledged, the next step waits, and is late. */
    private static final int FULL_BYTES = 256 << 10;

    final RecordedParticipant recorded;
    final String name;
    final ReplayedView view;

    private final ReplayRun run;
    private final ReplayCopy copy;
    private final Sessions sessions;
    private final AnswerTracker requests;
    private final StepTranslator translator;
    private Runnable wake = () -> {};
    private @Nullable ClientHandshake handshake;
    private UUID participantId = Ids.NIL;
    private int next;
    private long backlogBytes;
    private long now;
    private long giveUpAt = NEVER;

    ReplayedParticipant(ReplayRun run, ReplayCopy copy, RecordedParticipant recorded) {
        this.run = run;
        this.copy = copy;
        this.recorded = recorded;
        name = copy.ids.liveName(recorded.peer.join().identifier());
        view = new ReplayedView(
                run.crowd.tables, id -> !copy.ids.recordedObject(id).equals(Ids.NIL));
        sessions = new Sessions(run.random, run.counters, SessionLimits.DEFAULT, opening -> null);
        requests = new AnswerTracker(run, copy, name);
        translator = new StepTranslator(run.crowd, copy.ids, recorded);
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
            sessions.poll(now, out);
            long due = act(out);
            due = Math.min(due, handshake == null ? NEVER : handshake.poll(now));
            sessions.flushQueued(now, out);
            due = Math.min(due, sessions.poll(now, out));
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
        if (!copy.allows(this, step)) {
            return copy.handoverDeadline(step, now);
        } else if (handshake != null && mustWait(step, handshake)) {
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

    /** Nothing goes before the welcome, and a movement does not overtake what was recorded before it. */
    private boolean mustWait(RecordedStep step, ClientHandshake open) {
        return !open.isJoined()
                || backlogBytes >= FULL_BYTES
                || (!step.type.guaranteed() && open.session().backlog(Session.GENERAL_LANE) > 0);
    }

    private boolean take(RecordedStep step) {
        if (handshake == null) {
            handshake = new ClientHandshake(
                    sessions, run.addresses.get(recorded.bubble), translator.join(run.urls.get(recorded.bubble)), this);
            requests.sent(handshake.joinId(), step);
            return true;
        }
        Encoded message = step.type.extension() && !handshake.dialect().isOurs() ? null : translator.translate(step);
        if (message == null || (!step.type.guaranteed() && step.body.length > MAX_UNGUARANTEED_BYTES)) {
            return false;
        }
        send(handshake, step, message);
        return true;
    }

    private void send(ClientHandshake open, RecordedStep step, Encoded message) {
        if (!step.type.guaranteed()) {
            open.session().sendUnguaranteed(message);
            return;
        }
        backlogBytes += message.body().length;
        int id = step.type == MessageType.LEAVE_REQUEST
                ? open.leave(ClientHandshake.PATIENT_FAREWELL_NANOS)
                : open.send(message, Session.GENERAL_LANE, () -> {
                    backlogBytes -= message.body().length;
                    requests.delivered(step, now);
                });
        if (step.isRequest()) {
            requests.sent(id, step);
        }
    }

    private void leaveEarly() {
        if (next == recorded.steps.size()) {
            return;
        }
        skipTheRest();
        if (handshake == null) {
            finish(true);
        } else {
            handshake.leave(ClientHandshake.PATIENT_FAREWELL_NANOS);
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

    @Override
    public void onJoined(Mxp.JoinResponse welcome) {
        run.counts.answered = true;
        run.counts.joined++;
        participantId = welcome.participantId();
        copy.ids.welcomed(recorded, welcome);
        if (!welcome.program().extended() && recorded.steps.stream().anyMatch(step -> step.type.extension())) {
            run.counts.differs(name + ": the bubble lacks the extension, so the messages that need it are skipped");
        }
        answered(welcome);
    }

    @Override
    public void onMessage(Message message, int messageId, int packet) {
        translator.learn(message, messageId);
        ObjectReport gone = ObjectReport.handedOver(message);
        if (gone != null && gone.object().ownerId().equals(participantId)) {
            copy.handedOver(copy.ids.recordedObject(gone.object().id()));
        }
        if (message instanceof Message.Response response) {
            answered(response);
        } else if (message instanceof Extension.Refusal refusal) {
            requests.explained(refusal);
        } else if (run.options.verify()) {
            view.take(message, packet);
        }
    }

    private void answered(Message.Response response) {
        RecordedStep request = requests.answered(response);
        if (request != null) {
            translator.answered(request, response.failureCode());
        }
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        view.replica.move(objectIndex, pose, packet);
    }

    @Override
    public void onEnd(Disconnection end) {
        Mxp.JoinResponse refusal = end.refusal();
        boolean unfinished = next < recorded.steps.size() || end.undelivered() > 0;
        boolean orderly = refusal != null || end.cause() == Cause.LEFT || end.cause() == Cause.DISMISSED;
        if (refusal != null) {
            run.counts.answered = true;
            if (!end.detail().isEmpty()) {
                requests.explained(new Extension.Refusal(refusal.requestId(), end.detail()));
            }
            answered(refusal);
        } else if (!orderly || (end.cause() == Cause.DISMISSED && unfinished)) {
            String lost = end.undelivered() == 0 ? "" : "; " + new UndeliveredException(end.undelivered()).getMessage();
            run.counts.differs(name + ": " + end.reason() + lost);
        }
        run.counts.sent -= end.undelivered();
        run.counts.skipped += end.undelivered();
        if (!orderly && !run.counts.answered) {
            run.stop();
        }
        finish(orderly);
    }

    private void finish(boolean orderly) {
        requests.abandon(orderly);
        skipTheRest();
        run.ended(now);
    }
}
