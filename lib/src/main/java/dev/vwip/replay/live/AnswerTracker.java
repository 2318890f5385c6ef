package dev.vwip.replay.live;

import dev.vwip.replay.recorded.RecordedStep;
import dev.vwip.replay.recorded.UnansweredSteps;
import dev.vwip.transport.Node;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One live participant's requests: it waits for their answers, and holds each against the recorded one. */
final class AnswerTracker {
    /** How much longer than in the recording an answer may take. */
    private static final long PATIENCE_NANOS = 10_000_000_000L;

    private static final long LONGEST_ANSWER_NANOS = 60_000_000_000L;

    private final ReplayRun run;
    private final ReplayCopy copy;
    private final String name;
    private final UnansweredSteps unanswered = new UnansweredSteps();
    /** Only the requests that the recording has an answer to. */
    private final Map<RecordedStep, Long> deadlines = new LinkedHashMap<>();

    private final Map<Integer, String> reasons = new HashMap<>();

    AnswerTracker(ReplayRun run, ReplayCopy copy, String name) {
        this.run = run;
        this.copy = copy;
        this.name = name;
    }

    void sent(int messageId, RecordedStep step) {
        unanswered.add(messageId, step);
        if (step.answer != null) {
            deadlines.put(step, Node.NEVER);
        }
    }

    /** The wait for an answer begins when the request has arrived. Until then, the session judges its progress. */
    void delivered(RecordedStep step, long now) {
        if (step.answer != null) {
            // Another participant's answer comes at the replay's speed; a bubble's own timeouts do not.
            long took = Math.min(step.answer.offsetNanos() - step.offsetNanos, LONGEST_ANSWER_NANOS);
            deadlines.replace(step, now + Math.max(took, run.scaled(took)) + PATIENCE_NANOS);
        }
    }

    /** A refusal comes just before a request's answer, or alone for a message that has none, such as an action. */
    void explained(Extension.Refusal refusal) {
        if (unanswered.contains(refusal.requestId())) {
            reasons.put(refusal.requestId(), " (" + refusal.reason() + ")");
        } else {
            run.counts.refused++;
        }
    }

    /** Returns the request that was answered. */
    @Nullable
    RecordedStep answered(Message.Response response) {
        RecordedStep step = unanswered.take(response);
        int code = response.failureCode();
        String reason = reasons.getOrDefault(response.requestId(), "");
        reasons.remove(response.requestId());
        run.counts.refused += step != null && code != Failure.NONE ? 1 : 0;
        if (step != null && deadlines.remove(step) != null) {
            settle(step, code, Failure.describe(code) + reason);
        } else if (step != null && step.type == MessageType.JOIN_REQUEST && code != Failure.NONE) {
            run.counts.differs(name + ": the join was refused: " + Failure.describe(code) + reason);
        }
        return step;
    }

    /** Gives up on the oldest answers when they are overdue, and returns the next deadline. */
    long expire(long now) {
        while (!deadlines.isEmpty()) {
            Map.Entry<RecordedStep, Long> oldest =
                    deadlines.entrySet().iterator().next();
            if (oldest.getValue() > now) {
                return oldest.getValue();
            }
            deadlines.remove(oldest.getKey());
            settle(oldest.getKey(), -1, "no answer");
        }
        return Node.NEVER;
    }

    /** The connection is over. The answer to a leave is not guaranteed, so its absence means nothing. */
    void abandon(boolean expected) {
        for (RecordedStep step : List.copyOf(deadlines.keySet())) {
            if (expected && step.type != MessageType.LEAVE_REQUEST && !run.counts.stopped) {
                settle(step, -1, "no answer");
            } else {
                copy.settled(step);
            }
        }
        deadlines.clear();
    }

    private void settle(RecordedStep step, int code, String live) {
        boolean lostJoin = step.type == MessageType.JOIN_REQUEST && code != Failure.NONE;
        run.counts.codesCompared += run.options.verify() && !step.assumed ? 1 : 0;
        if (step.answer != null && step.answer.failureCode() != code && (run.options.verify() || lostJoin)) {
            run.counts.differs(
                    describe(step) + ": recorded " + Failure.describe(step.answer.failureCode()) + ", live " + live);
        }
        copy.settled(step);
    }

    private String describe(RecordedStep step) {
        String object = step.changesObject()
                ? " for " + copy.ids.objectName(step.references().firstId())
                : "";
        return name + ", " + step.type
                + (step.assumed ? " from before the capture" : " #" + Integer.toUnsignedString(step.id)) + object;
    }
}
