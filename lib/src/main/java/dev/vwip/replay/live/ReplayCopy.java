package dev.vwip.replay.live;

import dev.vwip.replay.recorded.RecordedBubble;
import dev.vwip.replay.recorded.RecordedStep;
import dev.vwip.transport.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One copy of the recorded participants: how far it has come, and its check at the checkpoint. */
final class ReplayCopy {

    /** How long the bubble gets to tell everybody of the last step, before views may count as equal. */
    private static final long SETTLE_NANOS = 300_000_000;
    /** How much longer they may take to become equal. */
    private static final long PATIENCE_NANOS = 3_000_000_000L;

    final List<ReplayedParticipant> participants = new ArrayList<>();

    final LiveIds ids;
    private final ReplayRun run;
    private final RecordedBubble recordedBubble;
    private final BitSet answered = new BitSet();
    private final Map<ReplayedParticipant, RecordedStep> waiting = new LinkedHashMap<>();
    private int answeredInARow;
    private long stepsBeforeCheckpoint;
    private boolean pastCheckpoint;
    private long compareAt = Node.NEVER;
    private long giveUpAt;
    private long heldNanos;

    ReplayCopy(ReplayRun run, LiveIds ids) {
        this.run = run;
        this.recordedBubble = run.recordedBubble;
        this.ids = ids;
        this.pastCheckpoint = !run.options.verify();
        this.stepsBeforeCheckpoint = recordedBubble.checkpoint.steps();
        recordedBubble.participants.forEach(
                participant -> participants.add(new ReplayedParticipant(run, this, participant)));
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
        if (step.answer != null) {
            answered.set(step.answer.number());
            if (step.answer.number() == answeredInARow) {
                answeredInARow = answered.nextClearBit(answeredInARow);
                wakeWaiting();
            }
        }
    }

    /** Compares the views when that is due, and returns when to look again. */
    long poll(long now) {
        if (pastCheckpoint
                || run.counts.stopped
                || stepsBeforeCheckpoint > 0
                || answeredInARow < recordedBubble.checkpoint.answers()) {
            return Node.NEVER;
        }
        if (compareAt == Node.NEVER) {
            compareAt = Math.max(now + SETTLE_NANOS, run.dueAt(recordedBubble.checkpoint.offsetNanos()));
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
        ViewComparison views = new ViewComparison(recordedBubble.checkpoint, ids);
        participants.forEach(replayed -> views.add(replayed.recorded, replayed.view));
        if (!views.differences.isEmpty() && now < giveUpAt) {
            compareAt = now + SETTLE_NANOS;
            return;
        }
        views.differences.forEach(run.counts::differs);
        run.counts.statesCompared += views.compared;
        run.counts.statesInFlight += views.inFlight;
        heldNanos = now - run.dueAt(recordedBubble.checkpoint.offsetNanos());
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
        return answeredInARow >= step.afterAnswers && (pastCheckpoint || !step.afterCheckpoint);
    }
}
