package dev.vwip.participant;

import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import java.util.UUID;

/**
 * Hears what a participant perceives, on its event loop and with no lock held. It may call the participant, but must not
 * block.
 */
@FunctionalInterface
public interface ParticipantListener {
    void onEvent(Event event);

    /** An object in view has moved. Movements are many, so nothing is allocated: the pose is valid only in this call. */
    default void onMovement(UUID objectId, Pose pose) {}

    /**
     * One of the participant's own objects exists nowhere, and is its own no longer: its bubble has died, or would not
     * take it again after a break.
     */
    default void onLost(Snapshot object, String reason) {}

    /** A bubble has refused something that has no answer, such as an action. A plain connection cannot tell of that. */
    default void onRefused(String reason) {}

    /** The bubble has put one of the participant's own objects somewhere. Its next movement should start from there. */
    default void onCorrected(Snapshot object) {}
}
