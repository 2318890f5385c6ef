package dev.vwip.participant.connection;

import dev.vwip.wire.Mxp;
import org.jspecify.annotations.Nullable;

/**
 * How a client's session ended.
 *
 * @param detail the bubble's own words, or more about the cause; may be empty
 * @param refusal the answer to the JOIN, if that was no
 * @param wasJoined whether the bubble had let the client in
 * @param undelivered how many of the client's messages the bubble never acknowledged
 */
public record Disconnection(
        Cause cause, String detail, Mxp.@Nullable JoinResponse refusal, boolean wasJoined, int undelivered) {
    /** Each has the words that every client uses for it. */
    public enum Cause {
        /** The client left, and the bubble knows; or it gave up before it was let in. */
        LEFT("the participant left"),
        LEAVE_UNANSWERED("the bubble did not answer the leave"),
        REFUSED("the join was refused"),
        JOIN_UNANSWERED("no answer to the join"),
        DISMISSED("the bubble took its leave"),
        SILENT("the bubble stopped answering"),
        SOCKET_CLOSED("the socket was closed"),
        LIMIT("a session limit was reached");

        private final String words;

        Cause(String words) {
            this.words = words;
        }
    }

    /** For people. */
    public String reason() {
        return detail.isEmpty() ? cause.words : cause.words + ": " + detail;
    }

    /** Whether the bubble threw the client out. It gives a reason only then. */
    public boolean isExpulsion() {
        return cause == Cause.DISMISSED && !detail.isEmpty();
    }

    /** Whether the bubble may be dead, and not merely unwilling. */
    public boolean isSilence() {
        return cause == Cause.SILENT || cause == Cause.JOIN_UNANSWERED;
    }
}
