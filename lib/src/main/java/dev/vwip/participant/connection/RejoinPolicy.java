package dev.vwip.participant.connection;

import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.RefusedException;
import dev.vwip.participant.connection.Disconnection.Cause;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Program;
import dev.vwip.wire.codec.Packets;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a client asks one bubble for in each JOIN, when it asks again, and which failures are worth telling of. */
public final class RejoinPolicy {
    private static final long RETRY_NANOS = 300_000_000;
    private static final long REFUSED_RETRY_NANOS = 2_000_000_000L;

    /**
     * What the end of a session comes to.
     *
     * @param news what to tell the user, or null if this was an attempt that another may mend
     * @param failure what to fail with, for a client that gives up here; null if it should not
     */
    public record Setback(@Nullable String news, @Nullable Exception failure) {
        static final Setback NONE = new Setback(null, null);
    }

    private final MxpUrl url;
    private final ClientIdentity identity;
    private UUID bubbleId;
    private String bubbleName;
    private boolean expected;
    private long retryAt;

    /**
     * @param dotNetIds whether the URL has the bubble's id as .NET prints it
     * @param expected whether another bubble has sent the client here, so that a first failure is not final
     */
    public RejoinPolicy(MxpUrl url, boolean dotNetIds, ClientIdentity identity, boolean expected) {
        this.url = url;
        this.identity = identity;
        this.expected = expected;
        bubbleId = dotNetIds ? Ids.swapOrder(url.bubbleId()) : url.bubbleId();
        bubbleName = url.bubbleName();
    }

    public Mxp.JoinRequest request(long now) {
        return new Mxp.JoinRequest(
                bubbleId,
                identity.avatarId(),
                bubbleName,
                url.location(),
                identity.identifier(),
                identity.secret(),
                Packets.time(now),
                "",
                identity.plain() ? Program.PLAIN : Program.CURRENT);
    }

    /** The earliest time for the next JOIN. */
    public long retryAt() {
        return retryAt;
    }

    public void joined(BubbleDialect dialect) {
        expected = true;
        if (dialect.isOurs()) {
            // It may come back under another id.
            bubbleId = Ids.NIL;
            bubbleName = "";
        }
    }

    public Setback ended(Disconnection end, long now) {
        retryAt = now + RETRY_NANOS;
        if (end.cause() == Cause.LEFT) {
            return Setback.NONE;
        }
        if (end.refusal() != null) {
            return refused(end.refusal().failureCode(), end.detail(), now);
        }
        return end.wasJoined()
                ? new Setback(end.reason(), new NoAnswerException(describe() + ": " + end.reason()))
                : new Setback(null, new NoAnswerException("no answer from " + describe()));
    }

    /** An unknown id may be a restart, and a reserved one the client's last session, which the bubble has yet to end. */
    private Setback refused(int code, String reason, long now) {
        RefusedException refusal = reason.isEmpty()
                ? RefusedException.ofJoin(url, code)
                : new RefusedException("joining " + describe(), code, reason);
        if (!expected) {
            return new Setback(null, refusal);
        }
        if (code == Failure.UNKNOWN_ID && !bubbleId.equals(Ids.NIL)) {
            bubbleId = Ids.NIL;
            return Setback.NONE;
        }
        if (code == Failure.RESERVED_ID) {
            return Setback.NONE;
        }
        retryAt = now + REFUSED_RETRY_NANOS;
        return new Setback(refusal.getMessage(), refusal);
    }

    /** The bubble's URL, without its path. */
    public String describe() {
        return new MxpUrl(url.host(), url.port(), "", "", url.secure()).toString();
    }
}
