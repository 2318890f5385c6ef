package dev.vwip.participant.connection;

import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.RefusedException;
import dev.vwip.participant.callback.PendingCall;
import dev.vwip.transport.Node;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Mxp;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Messages that have no answer, until their fate is known. A bubble acknowledges an action that it then refuses, so
 * where an echo is to be expected, that is the proof. Waiting for it also keeps a sender from outrunning its own echoes.
 */
final class SentActions {
    /** How long an acknowledged action waits, with no echo of any other coming. It then counts as delivered. */
    private static final long ECHO_NANOS = 1_000_000_000;

    private static final class Sent {
        final PendingCall<Void> call;
        final Mxp.@Nullable ActionEvent echo;
        long acknowledgedAt = Node.NEVER;

        Sent(PendingCall<Void> call, Mxp.@Nullable ActionEvent echo) {
            this.call = call;
            this.echo = echo;
        }
    }

    private final Map<Integer, Sent> byMessageId = new LinkedHashMap<>(2);
    private long echoedAt;

    /** With no echo to expect, the acknowledgement completes the call. */
    void sent(int messageId, PendingCall<Void> call, Mxp.@Nullable ActionEvent echo) {
        byMessageId.put(messageId, new Sent(call, echo));
    }

    void acknowledged(int messageId, long now) {
        Sent sent = byMessageId.get(messageId);
        if (sent != null && sent.echo != null) {
            sent.acknowledgedAt = now;
        } else if (sent != null) {
            complete(messageId);
        }
    }

    void heard(Mxp.ActionEvent action, long now) {
        for (Map.Entry<Integer, Sent> entry : byMessageId.entrySet()) {
            Mxp.ActionEvent echo = entry.getValue().echo;
            if (echo != null
                    && echo.sourceObjectId().equals(action.sourceObjectId())
                    && echo.payload().equals(action.payload())) {
                echoedAt = now;
                complete(entry.getKey());
                return;
            }
        }
    }

    /** Returns whether a future tells of the refusal. */
    boolean refused(int messageId, String reason) {
        Sent sent = byMessageId.remove(messageId);
        if (sent != null) {
            sent.call.fail(new RefusedException(sent.call.name(), Failure.UNSUPPORTED, reason));
        }
        return sent != null && sent.call.isWatched();
    }

    /** Returns the next deadline. */
    long poll(long now) {
        while (!byMessageId.isEmpty()) {
            Map.Entry<Integer, Sent> oldest = byMessageId.entrySet().iterator().next();
            long since = Math.max(oldest.getValue().acknowledgedAt, echoedAt);
            if (since > now - ECHO_NANOS) {
                return since == Node.NEVER ? since : since + ECHO_NANOS;
            }
            complete(oldest.getKey());
        }
        return Node.NEVER;
    }

    void ended(String reason) {
        for (Sent sent : byMessageId.values()) {
            if (sent.acknowledgedAt != Node.NEVER) {
                sent.call.complete(null);
            } else {
                sent.call.fail(new NoAnswerException(sent.call.name() + " was not acknowledged: " + reason));
            }
        }
    }

    private void complete(int messageId) {
        Sent sent = byMessageId.remove(messageId);
        if (sent != null) {
            sent.call.complete(null);
        }
    }
}
