package dev.vwip.capture.inspect;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.EarlierObjects;
import dev.vwip.capture.history.ObjectDifference;
import java.util.Locale;
import java.util.UUID;

/**
 * A span in which one field of one object was not the same for a participant as for its bubble.
 *
 * @param change the participant's value on the left and the bubble's on the right, as they were when it began
 * @param message the number of the message with which it began
 * @param mended false if it lasted until the participant left or the capture ended
 */
public record Divergence(
        CapturedPeer peer,
        UUID objectId,
        String objectName,
        ObjectDifference.FieldChange change,
        long message,
        long sinceNanos,
        long untilNanos,
        boolean mended) {

    /** It may hold control characters. */
    public String describe() {
        return String.format(
                Locale.ROOT,
                "%9.3f s  for %s%s  %s sees %s: %s",
                sinceNanos / 1e9,
                WorldState.seconds(untilNanos - sinceNanos),
                mended ? "" : ", to the end",
                peer.label(),
                objectName,
                change.describe("told", "bubble"));
    }

    public ObjectNode json() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("peer", peer.label())
                .put("object_id", EarlierObjects.isMadeUp(objectId) ? null : objectId.toString())
                .put("object", objectName)
                .put("field", change.field())
                .put("told", change.left())
                .put("bubble", change.right())
                .put("message", message)
                .put("since_s", sinceNanos / 1e9)
                .put("duration_s", (untilNanos - sinceNanos) / 1e9)
                .put("mended", mended);
    }

    Divergence ended(long nanos, boolean byMending) {
        return new Divergence(peer, objectId, objectName, change, message, sinceNanos, nanos, byMending);
    }
}
