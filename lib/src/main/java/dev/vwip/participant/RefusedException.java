package dev.vwip.participant;

import dev.vwip.io.BadInputException;
import dev.vwip.wire.Failure;
import dev.vwip.wire.MxpUrl;

/** A bubble, or the target of an interaction, said no. */
public final class RefusedException extends BadInputException {
    private final int code;

    /** The reason may be empty. */
    public RefusedException(String request, int code, String reason) {
        super(request + " was refused: " + Failure.describe(code) + " (code " + code + ")"
                + (reason.isEmpty() ? "" : ": " + reason));
        this.code = code;
    }

    /** A bubble has refused a JOIN. */
    public static RefusedException ofJoin(MxpUrl url, int code) {
        return new RefusedException(
                "joining " + new MxpUrl(url.host(), url.port(), url.bubble(), "", url.secure()),
                code,
                code == Failure.UNKNOWN_ID ? "no such bubble is there" : "");
    }

    /** One of {@link Failure}'s codes. */
    public int code() {
        return code;
    }
}
