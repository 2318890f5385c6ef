package dev.vwip.replay.recorded;

import dev.vwip.capture.history.PoseTolerance;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.world.Snapshot;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The moment at which views are compared: when the first participant leaves. The recording then has some changes
 * still on their way, which the live bubble is given time to deliver, so those cannot be compared.
 */
public final class ReplayCheckpoint {
    private static final long IN_FLIGHT_NANOS = 500_000_000;

    private final Map<UUID, RecordedStep> lastChange = new HashMap<>();
    private final Map<UUID, RecordedStep> lastMovement = new HashMap<>();
    private final Set<UUID> handedOver = new HashSet<>();
    private boolean reached;
    private long offsetNanos;
    private int answers;
    private long steps;

    boolean isReached() {
        return reached;
    }

    public long offsetNanos() {
        return offsetNanos;
    }

    /** How many answers came before it. */
    public int answers() {
        return answers;
    }

    /** How many steps come before it. */
    public long steps() {
        return steps;
    }

    void reach(long atOffsetNanos, int answersSoFar) {
        if (!reached) {
            reached = true;
            offsetNanos = atOffsetNanos;
            answers = answersSoFar;
        }
    }

    void sent(RecordedStep step) {
        if (step.afterCheckpoint) {
            return;
        }
        steps++;
        if (step.changesObject() && !step.assumed) {
            lastChange.put(step.references().firstId(), step);
        } else if (step.subject != null && step.type == MessageType.MOVEMENT_EVENT) {
            lastMovement.put(step.subject, step);
        }
    }

    /** From then on the object's state was the business of a bubble that is not replayed. */
    void handedOver(UUID object) {
        if (!reached) {
            handedOver.add(object);
        }
    }

    public boolean isSettled(RecordedParticipant participant, UUID object) {
        RecordedStep change = lastChange.get(object);
        if (handedOver.contains(object) || (!participant.synchronised && isRecent(participant.steps.get(0)))) {
            return false;
        }
        return change == null
                || !isRecent(change)
                || (change.answer != null
                        && change.answer.number() < answers
                        && participant.heardAt.getOrDefault(object, -1L) >= change.offsetNanos);
    }

    public boolean isPoseSettled(Snapshot seen) {
        RecordedStep last = lastMovement.get(seen.id());
        if (last == null || !isRecent(last)) {
            return true;
        }
        Mxp.MovementEvent sent = (Mxp.MovementEvent) last.type.decode(last.body, 0, last.body.length);
        return PoseTolerance.isNear(sent.location(), seen.object().location())
                && PoseTolerance.isNear(sent.orientation(), seen.object().orientation());
    }

    private boolean isRecent(RecordedStep step) {
        return offsetNanos - step.offsetNanos < IN_FLIGHT_NANOS;
    }
}
