package dev.vwip.participant;

import dev.vwip.io.BadInputException;
import dev.vwip.wire.Failure;

/** A bubble, or the target of an interaction, said no. */
public final class RefusedException extends BadInputException {
    private final int code;

    RefusedException(String request, int code, String reason) {
        super(request + " was refused: " + Failure.describe(code) + " (code " + code + ")"
                + (reason.isEmpty() ? "" : ": " + reason));
        this.code = code;
    }

    /** One of {@link Failure}'s codes. */
    public int code() {
        return code;
    }
}
