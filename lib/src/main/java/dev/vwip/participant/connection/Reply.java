package dev.vwip.participant.connection;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.RefusedException;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import org.jspecify.annotations.Nullable;

/**
 * What a request came to.
 *
 * @param answer null if the connection ended first
 * @param reason why it was refused, or why the connection ended; may be empty
 */
public record Reply(@Nullable Message answer, int failureCode, String reason) {
    public boolean succeeded() {
        return is(Failure.NONE);
    }

    public boolean is(int code) {
        return answer != null && failureCode == code;
    }

    /** Throws {@link BadInputException} if the answer is of another type. */
    public <T extends Message> T as(Class<T> type) {
        if (!type.isInstance(answer)) {
            throw new BadInputException(
                    "the bubble answered with " + (answer == null ? "nothing" : "a " + answer.type()));
        }
        return type.cast(answer);
    }

    public Exception failure(String request) {
        return answer == null
                ? new NoAnswerException(request + " got no answer before the connection ended: " + reason)
                : new RefusedException(request, failureCode, reason);
    }
}
