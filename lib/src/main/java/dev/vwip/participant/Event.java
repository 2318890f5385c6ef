package dev.vwip.participant;

import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Something that a participant has perceived. Locations are in the coordinates of the bubble that it joined first. */
public sealed interface Event {
    /** It has joined a bubble: the first, a neighbour that it followed an object to, or one that it had lost. */
    record Joined(BubbleInfo bubble, boolean extended) implements Event {}

    /** A connection has ended without being asked to, or without the bubble having answered the leave. */
    record Disconnected(BubbleInfo bubble, String reason) implements Event {}

    /** The bubble is about to tell of this many objects. */
    record SynchronizationBegan(int objectCount) implements Event {}

    /** The bubble has told of everything in view. */
    record SynchronizationEnded() implements Event {}

    /** An object has come into view; {@code injected} if it is known to be new, which 0.5 cannot say. */
    record Appeared(Snapshot object, boolean injected) implements Event {}

    /** An object has changed in more than a movement. */
    record Modified(Snapshot before, Snapshot object, Duration timeToComplete) implements Event {}

    /** An object has left the view; {@code ejected} if it is known to have been ejected, which 0.5 cannot say. */
    record Disappeared(Snapshot object, boolean ejected) implements Event {}

    /** An object now lives in another bubble. */
    record HandedOver(Snapshot object, UUID sourceBubbleId, BubbleInfo target) implements Event {}

    /** An object has acted. The source is null where it is not in view, and the owner then nil unless it was sent. */
    record Acted(
            Mxp.ActionEvent action, UUID ownerId, @Nullable Snapshot source) implements Event {
        /** What was said, if this is chat. */
        public Optional<String> chat() {
            return action.name().equalsIgnoreCase(Participant.CHAT)
                    ? action.payload().asText()
                    : Optional.empty();
        }

        /** The clip that the source plays, if this is an animation. */
        public Optional<String> animation() {
            return action.name().equals(Participant.ANIMATE) ? action.payload().asText() : Optional.empty();
        }
    }

    /** Someone interacts with one of the participant's objects, and waits ten seconds for the answer. */
    record Interacted(Interaction interaction, Answer answer) implements Event {}

    /** An opaque frame, such as voice. Frames may be lost or reordered; their sequence numbers rise by one. */
    record Telemetry(Snapshot source, String channel, int sequence, byte[] data) implements Event {}

    /** The way to answer an interaction, once, from any thread. */
    @FunctionalInterface
    interface Answer {
        /** The failure code is one of {@link dev.vwip.wire.Failure}'s. */
        void send(int failureCode, String name, Payload payload);
    }
}
