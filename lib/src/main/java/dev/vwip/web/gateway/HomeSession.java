package dev.vwip.web.gateway;

import dev.vwip.participant.Event;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * Watches a user's session with the gateway's own bubble. When that ends, it is for the user to join again. A break with a
 * neighbour is left to the participant, which mends it.
 */
final class HomeSession implements ParticipantListener {
    /** Completes when the bubble has told of all that is in view. */
    final CompletableFuture<Void> inView = new CompletableFuture<>();

    /** Gives the reason. */
    final CompletableFuture<String> ended = new CompletableFuture<>();

    private final Participant participant;
    private final UUID bubbleId;

    /** The participant must not have been polled yet. */
    HomeSession(Participant participant) {
        this.participant = participant;
        bubbleId = participant.bubble().id();
        var unused = participant.closed().thenRun(() -> end("the session has ended"));
    }

    @Override
    public void onEvent(Event event) {
        if (event instanceof Event.SynchronizationEnded) {
            inView.complete(null);
        } else if (event instanceof Event.Disconnected lost
                && lost.bubble().id().equals(bubbleId)) {
            end(lost.reason());
            var unused = participant.leave();
        }
    }

    private void end(String reason) {
        inView.completeExceptionally(new NoAnswerException(reason));
        ended.complete(reason);
    }
}
