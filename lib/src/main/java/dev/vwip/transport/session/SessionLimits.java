package dev.vwip.transport.session;

/**
 * What one session may hold. A session that goes past any of these is ended.
 *
 * @param partialMessages messages that have begun to arrive
 * @param partialBytes their frames, taken together
 * @param queuedBytes guaranteed messages that wait to be sent
 */
public record SessionLimits(int partialMessages, int partialBytes, int queuedBytes) {
    public static final SessionLimits DEFAULT = new SessionLimits(256, 4 << 20, 64 << 20);

    /** For a peer that has not been let in: room for its request and our answer. */
    static final SessionLimits OPENING = new SessionLimits(4, 4096, 4096);
}
