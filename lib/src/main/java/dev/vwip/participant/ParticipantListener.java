package dev.vwip.participant;

import dev.vwip.wire.Pose;
import java.util.UUID;

/** Hears what a participant perceives, on its event loop. It may call the participant, but must not block. */
@FunctionalInterface
public interface ParticipantListener {
    void onEvent(Event event);

    /** An object in view has moved. Movements are many, so nothing is allocated: the pose is valid only in this call. */
    default void onMovement(UUID objectId, Pose pose) {}
}
