package dev.vwip.bubble;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Decides who may join. It is called on the bubble's thread, so slow work belongs on another. */
@FunctionalInterface
public interface Authenticator {
    /** Lets everyone in as a participant. */
    Authenticator OPEN = (identifier, secret) -> CompletableFuture.completedFuture(Access.PARTICIPANT);

    /** What a peer may do. */
    enum Access {
        DENIED,
        /** May change its own objects. */
        PARTICIPANT,
        /** MXP's daemon: may change anyone's objects. */
        DAEMON
    }

    /** A stage that fails counts as {@link Access#DENIED}. */
    CompletionStage<Access> check(String identifier, String secret);
}
