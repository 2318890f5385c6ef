package dev.vwip.replay.live;

import dev.vwip.replay.recorded.RecordedCrowd;
import dev.vwip.replay.recorded.RecordedStep;
import dev.vwip.transport.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** One copy of the recorded participants: how far it has come, and its check at the checkpoint. */
final class ReplayCopy {

    /** How long the bubble gets to tell everybody of the last step, before views may count as equal. */
    private static final long SETTLE_NANOS = 300_000_000;
    /** How much longer they may take to become equal. */
    private static final long PATIENCE_NANOS = 3_000_000_000L;
    /** How long a step waits for a handover that came before it. */
    private static final long HANDOVER_PATIENCE_NANOS = 5_000_000_000L;

    final List<ReplayedParticipant> participants = new ArrayList<>();

    final LiveIds ids;
    private final ReplayRun run;
    private final RecordedCrowd crowd;
    private final BitSet answered = new BitSet();
    private final Map<ReplayedParticipant, RecordedStep> waiting = new LinkedHashMap<>();
    /** By recorded id, the live handovers that no recorded one has been matched with yet. */
    private final Map<UUID, Integer> unmatched = new HashMap<>();

    private int handoversInARow;
    private long handoverDueAt = Node.NEVER;
    private int assumedUnanswered;
    private int answeredInARow;
    private long stepsBeforeCheckpoint;
    private boolean pastCheckpoint;
    private long compareAt = Node.NEVER;
    private long giveUpAt;
    private long heldNanos;

    ReplayCopy(ReplayRun run, LiveIds ids) {
        this.run = run;
        this.crowd = run.crowd;
        this.ids = ids;
        this.assumedUnanswered = crowd.assumedSteps;
        this.pastCheckpoint = !run.options.verify();
        this.stepsBeforeCheckpoint = crowd.checkpoint.steps();
        crowd.participants.forEach(participant -> participants.add(new ReplayedParticipant(run, this, participant)));
    }

    long dueAt(RecordedStep step) {
        return run.dueAt(step.offsetNanos) + (step.afterCheckpoint ? heldNanos : 0);
    }

    /** Whether all that the step depends on has happened. If not, the participant is woken when that may have changed. */
    boolean allows(ReplayedParticipant replayed, RecordedStep step) {
        boolean free = isFree(step);
        if (!free) {
            waiting.put(replayed, step);
        }
        return free;
    }

    /** The step has been sent or skipped. */
    void passed(RecordedStep step) {
        stepsBeforeCheckpoint -= step.afterCheckpoint ? 0 : 1;
    }

    /** Nobody need wait for the step's answer any longer. */
    void settled(RecordedStep step) {
        if (step.answer != null && step.assumed) {
            if (--assumedUnanswered == 0) {
                wakeWaiting();
            }
        } else if (step.answer != null) {
            answered.set(step.answer.number());
            if (step.answer.number() == answeredInARow) {
                answeredInARow = answered.nextClearBit(answeredInARow);
                wakeWaiting();
            }
        }
    }

    /** A live bubble has told an object's owner that it is a neighbour's now. */
    void handedOver(UUID recorded) {
        unmatched.merge(recorded, 1, Integer::sum);
        while (handoversInARow < crowd.handovers.size()
                && unmatched.getOrDefault(crowd.handovers.get(handoversInARow), 0) > 0) {
            unmatched.merge(crowd.handovers.get(handoversInARow++), -1, Integer::sum);
            handoverDueAt = Node.NEVER;
        }
        wakeWaiting();
    }

    /** When to look again at a step that is not allowed yet. A handover that does not come is a difference. */
    long handoverDeadline(RecordedStep step, long now) {
        if (handoversInARow >= step.afterHandovers || !hasItsAnswers(step)) {
            return Node.NEVER;
        }
        handoverDueAt = Math.min(handoverDueAt, now + HANDOVER_PATIENCE_NANOS);
        if (now < handoverDueAt) {
            return handoverDueAt;
        }
        UUID object = crowd.handovers.get(handoversInARow);
        run.counts.differs(ids.objectName(object) + ": recorded handed over, live not");
        handedOver(object);
        return handoverDeadline(step, now);
    }

    /** Compares the views when that is due, and returns when to look again. */
    long poll(long now) {
        if (pastCheckpoint
                || run.counts.stopped
                || stepsBeforeCheckpoint > 0
                || answeredInARow < crowd.checkpoint.answers()) {
            return Node.NEVER;
        }
        if (compareAt == Node.NEVER) {
            compareAt = Math.max(now + SETTLE_NANOS, run.dueAt(crowd.checkpoint.offsetNanos()));
            giveUpAt = compareAt + PATIENCE_NANOS;
        }
        if (now >= compareAt) {
            compare(now);
        }
        return pastCheckpoint ? Node.NEVER : compareAt;
    }

    /** Where every connection ended before the checkpoint, what they last saw is compared. */
    void finish(long now) {
        if (!pastCheckpoint && !run.counts.stopped) {
            giveUpAt = now;
            compare(now);
        }
    }

    private void compare(long now) {
        ViewComparison views = new ViewComparison(crowd, ids);
        participants.forEach(replayed -> views.add(replayed.recorded, replayed.view));
        if (!views.differences.isEmpty() && now < giveUpAt) {
            compareAt = now + SETTLE_NANOS;
            return;
        }
        views.differences.forEach(run.counts::differs);
        run.counts.statesCompared += views.compared;
        run.counts.statesInFlight += views.inFlight;
        heldNanos = now - run.dueAt(crowd.checkpoint.offsetNanos());
        pastCheckpoint = true;
        wakeWaiting();
    }

    private void wakeWaiting() {
        for (ReplayedParticipant replayed : List.copyOf(waiting.keySet())) {
            if (isFree(Objects.requireNonNull(waiting.get(replayed)))) {
                waiting.remove(replayed);
                replayed.wake();
            }
        }
    }

    private boolean isFree(RecordedStep step) {
        return hasItsAnswers(step)
                && handoversInARow >= step.afterHandovers
                && (pastCheckpoint || !step.afterCheckpoint);
    }

    private boolean hasItsAnswers(RecordedStep step) {
        return answeredInARow >= step.afterAnswers && (step.assumed || assumedUnanswered == 0);
    }
}
