package dev.vwip.bubble;

import dev.vwip.transport.session.SessionLimits;

/**
 * What a bubble will hold. Each has a {@link dev.vwip.transport.Counter} that shows when it was reached.
 *
 * @param connections participants and links together
 * @param objects in the whole bubble
 * @param objectsPerParticipant that one participant owns
 * @param payloadBytes of one object's state, action or interaction
 * @param schemas decoder tables that connected participants have sent
 * @param pendingRequests of one participant that await another's answer or a handover's end
 * @param partialMessages of one peer
 * @param partialBytes of one peer's partial messages
 * @param queuedBytes of guaranteed messages that wait for one peer
 */
public record BubbleLimits(
        int connections,
        int objects,
        int objectsPerParticipant,
        int payloadBytes,
        int schemas,
        int pendingRequests,
        int partialMessages,
        int partialBytes,
        int queuedBytes) {
    public static final BubbleLimits DEFAULT = new BubbleLimits(
            20_000,
            2_000_000,
            200_000,
            256 << 10,
            1024,
            1024,
            SessionLimits.DEFAULT.partialMessages(),
            SessionLimits.DEFAULT.partialBytes(),
            SessionLimits.DEFAULT.queuedBytes());

    SessionLimits session() {
        return new SessionLimits(partialMessages, partialBytes, queuedBytes);
    }
}
