package dev.vwip.replay.recorded;

import dev.vwip.capture.history.BodyReferences;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One message that a recorded participant sent. It does not change once the capture has been read. */
public final class RecordedStep {
    /** The recorded answer to a request: the how-manyth among all answers it was, its code, and when it came. */
    public record Answer(int number, int failureCode, long offsetNanos) {}

    public final MessageType type;
    public final byte[] body;
    /** The recorded message id, by which people find it in the capture. */
    public final int id;
    /** From the first join. */
    public final long offsetNanos;
    /** So many of the recording's answers must have come again before this goes. */
    public final int afterAnswers;
    /** Whether it waits for the views to be compared. */
    public final boolean afterCheckpoint;

    /** So many of the recording's handovers must have happened again before this goes. */
    public int afterHandovers;
    /** Whether it stands for what happened before the capture began. All such steps go first, and are to succeed. */
    public boolean assumed;

    /** The object that its index stood for. */
    @Nullable
    public UUID subject;

    /** The interaction that it answers. */
    public RelayedInteractions.@Nullable Occurrence interaction;

    @Nullable
    public Answer answer;

    RecordedStep(MessageType type, byte[] body, int id, long offsetNanos, int afterAnswers, boolean afterCheckpoint) {
        this.type = type;
        this.body = body;
        this.id = id;
        this.offsetNanos = offsetNanos;
        this.afterAnswers = afterAnswers;
        this.afterCheckpoint = afterCheckpoint;
    }

    static RecordedStep assumed(Message message) {
        RecordedStep step = new RecordedStep(message.type(), message.encode(), 0, 0, 0, false);
        step.assumed = true;
        step.answer = step.isRequest() ? new Answer(-1, Failure.NONE, 0) : null;
        return step;
    }

    public boolean isRequest() {
        return type.name().endsWith("_REQUEST") && type != MessageType.LIST_BUBBLES_REQUEST;
    }

    public boolean isInjection() {
        return type == MessageType.INJECT_REQUEST || type == MessageType.ENTITY_INJECT_REQUEST;
    }

    public boolean changesObject() {
        return isInjection()
                || type == MessageType.MODIFY_REQUEST
                || type == MessageType.PATCH_REQUEST
                || type == MessageType.EJECT_REQUEST;
    }

    public BodyReferences references() {
        return new BodyReferences(type, body);
    }
}
