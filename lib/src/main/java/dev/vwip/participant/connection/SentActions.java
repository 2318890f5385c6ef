package dev.vwip.participant.connection;

import dev.vwip.participant.NoAnswerException;
import dev.vwip.participant.RefusedException;
import dev.vwip.participant.callback.PendingCall;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Mxp;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * The actions sent on one connection, until their fate is known. An action has no answer, and a bubble acknowledges one
 * that it then refuses. But a bubble of ours echoes what it has passed on to the source's owner, in the source's lane.
 * Waiting for that also keeps a sender from outrunning its own echoes.
 */
final class SentActions {
    private final Map<Integer, PendingAction> byMessageId = new LinkedHashMap<>(2);

    /** Sent again elsewhere, so that their refusals mean nothing. */
    private final Set<Integer> withdrawn = new HashSet<>(2);

    private long echoedAt;

    void sent(int messageId, PendingAction action) {
        byMessageId.put(messageId, action);
    }

    /** When any action was last echoed. */
    long echoedAt() {
        return echoedAt;
    }

    void forget(int messageId) {
        byMessageId.remove(messageId);
    }

    void heard(Mxp.ActionEvent echo, long now) {
        for (Iterator<PendingAction> all = byMessageId.values().iterator(); all.hasNext(); ) {
            PendingAction sent = all.next();
            if (sent.isEchoedBy(echo)) {
                echoedAt = now;
                all.remove();
                sent.call().complete(null);
                return;
            }
        }
    }

    /** Returns whether the refusal needs no further telling. */
    boolean refused(int messageId, String reason) {
        PendingAction sent = byMessageId.remove(messageId);
        if (sent == null) {
            return withdrawn.remove(messageId);
        }
        PendingCall<Void> call = sent.call();
        call.fail(new RefusedException(call.name(), Failure.UNSUPPORTED, reason));
        return call.isWatched();
    }

    /** Takes back a source's actions, oldest first. {@code refusalsFollow} if the bubble will yet refuse each. */
    List<PendingAction> withdraw(UUID sourceId, boolean refusalsFollow) {
        List<PendingAction> taken = new ArrayList<>();
        for (Iterator<Map.Entry<Integer, PendingAction>> all =
                        byMessageId.entrySet().iterator();
                all.hasNext(); ) {
            Map.Entry<Integer, PendingAction> sent = all.next();
            if (sent.getValue().event().sourceObjectId().equals(sourceId)) {
                taken.add(sent.getValue());
                if (refusalsFollow) {
                    withdrawn.add(sent.getKey());
                }
                all.remove();
            }
        }
        return taken;
    }

    void ended(String reason) {
        for (PendingAction sent : byMessageId.values()) {
            sent.call().fail(new NoAnswerException(sent.call().name() + " was not confirmed: " + reason));
        }
    }
}
