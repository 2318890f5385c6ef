package dev.vwip.wire;

import dev.vwip.wire.codec.Str;
import java.util.UUID;

/** A message to someone else's object, or the answer to one. The source object may be the nil id. */
public record Interaction(
        @Str(20) String name,
        UUID sourceParticipantId,
        UUID sourceObjectId,
        UUID targetParticipantId,
        UUID targetObjectId,
        Payload payload) {
    /** An answer to this interaction: from its target to its source. */
    public Interaction reply(String name, Payload payload) {
        return new Interaction(name, targetParticipantId, targetObjectId, sourceParticipantId, sourceObjectId, payload);
    }

    public Interaction between(UUID sourceParticipantId, UUID targetParticipantId) {
        return new Interaction(name, sourceParticipantId, sourceObjectId, targetParticipantId, targetObjectId, payload);
    }
}
