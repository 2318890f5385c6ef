package dev.vwip.replay;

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
final class Checkpoint {
    private static final long IN_FLIGHT_NANOS = 500_000_000;

    private final Map<UUID, Step> lastChange = new HashMap<>();
    private final Map<UUID, Step> lastMovement = new HashMap<>();
    private final Set<UUID> handedOver = new HashSet<>();
    private boolean reached;
    private long offsetNanos;
    private int answers;
    private long steps;

    boolean isReached() {
        return reached;
    }

    long offsetNanos() {
        return offsetNanos;
    }

    /** How many answers came before it. */
    int answers() {
        return answers;
    }

    /** How many steps come before it. */
    long steps() {
        return steps;
    }

    void reach(long atOffsetNanos, int answersSoFar) {
        if (!reached) {
            reached = true;
            offsetNanos = atOffsetNanos;
            answers = answersSoFar;
        }
    }

    void sent(Step step) {
        if (step.afterCheckpoint) {
            return;
        }
        steps++;
        if (step.changesObject()) {
            lastChange.put(step.references().firstId(), step);
        } else if (step.subject != null && step.type == MessageType.MOVEMENT_EVENT) {
            lastMovement.put(step.subject, step);
        }
    }

    /** From then on the object's state was another bubble's business. */
    void handedOver(UUID object) {
        if (!reached) {
            handedOver.add(object);
        }
    }

    boolean isSettled(Role role, UUID object) {
        Step change = lastChange.get(object);
        if (handedOver.contains(object) || (!role.synchronised && isRecent(role.steps.get(0)))) {
            return false;
        }
        return change == null
                || !isRecent(change)
                || (change.answer != null
                        && change.answer.number() < answers
                        && role.sight.heardSince(object, change.offsetNanos));
    }

    boolean isPoseSettled(Snapshot seen) {
        Step last = lastMovement.get(seen.id());
        if (last == null || !isRecent(last)) {
            return true;
        }
        Mxp.MovementEvent sent = (Mxp.MovementEvent) last.type.decode(last.body, 0, last.body.length);
        return StateDifference.isNear(sent.location(), seen.object().location())
                && StateDifference.isNear(sent.orientation(), seen.object().orientation());
    }

    private boolean isRecent(Step step) {
        return offsetNanos - step.offsetNanos < IN_FLIGHT_NANOS;
    }
}
