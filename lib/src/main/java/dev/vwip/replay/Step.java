package dev.vwip.replay;

import dev.vwip.wire.MessageType;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One message that a recorded participant sent. It does not change once the capture has been read. */
final class Step {
    /** The recorded answer to a request: the how-manyth among all answers it was, its code, and when it came. */
    record Answer(int number, int failureCode, long offsetNanos) {}

    final MessageType type;
    final byte[] body;
    /** The recorded message id, by which people find it in the capture. */
    final int id;
    /** From the first join. */
    final long offsetNanos;
    /** So many of the recording's answers must have come again before this goes. */
    final int afterAnswers;
    /** Whether it waits for the views to be compared. */
    final boolean afterCheckpoint;

    /** The object that its index stood for. */
    @Nullable
    UUID subject;

    /** The interaction that it answers. */
    Cues.@Nullable Cue cue;

    @Nullable
    Answer answer;

    Step(MessageType type, byte[] body, int id, long offsetNanos, int afterAnswers, boolean afterCheckpoint) {
        this.type = type;
        this.body = body;
        this.id = id;
        this.offsetNanos = offsetNanos;
        this.afterAnswers = afterAnswers;
        this.afterCheckpoint = afterCheckpoint;
    }

    boolean isRequest() {
        return type.name().endsWith("_REQUEST") && type != MessageType.LIST_BUBBLES_REQUEST;
    }

    boolean isInjection() {
        return type == MessageType.INJECT_REQUEST || type == MessageType.ENTITY_INJECT_REQUEST;
    }

    boolean changesObject() {
        return isInjection()
                || type == MessageType.MODIFY_REQUEST
                || type == MessageType.PATCH_REQUEST
                || type == MessageType.EJECT_REQUEST;
    }

    References references() {
        return new References(type, body);
    }
}
