package dev.vwip.cli.bubble;

import dev.vwip.net.Network;
import dev.vwip.participant.Event;
import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.Participant;
import dev.vwip.participant.ParticipantListener;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Hears of a session's end that shows only as the shell leaves, when no script is listening any more. */
final class Farewell implements ParticipantListener {
    private final Participant participant;
    private final CompletableFuture<Void> trouble = new CompletableFuture<>();

    Farewell(Participant participant) {
        this.participant = participant;
        participant.addListener(this);
    }

    @Override
    public void onEvent(Event event) {
        if (event instanceof Event.Disconnected lost
                && lost.bubble().id().equals(participant.bubble().id())) {
            trouble.completeExceptionally(new NoAnswerException(
                    participant.identifier() + " lost " + lost.bubble().name() + ": " + lost.reason()));
        }
    }

    /** Throws if the bubble did not see the participant out. */
    void check() throws IOException {
        trouble.complete(null);
        Network.await(trouble);
    }
}
