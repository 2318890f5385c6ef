package dev.vwip.participant.connection;

import dev.vwip.participant.callback.PendingCall;
import dev.vwip.wire.Mxp;

/** An action that a user has asked for, and the call that tells what became of it. */
public record PendingAction(Mxp.ActionEvent event, PendingCall<Void> call) {
    boolean isEchoedBy(Mxp.ActionEvent echo) {
        return event.sourceObjectId().equals(echo.sourceObjectId())
                && event.payload().equals(echo.payload());
    }
}
