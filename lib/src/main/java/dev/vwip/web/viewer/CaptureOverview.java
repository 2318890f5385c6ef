package dev.vwip.web.viewer;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.Viewpoint;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.io.BadInputException;
import dev.vwip.web.gateway.SchemaJson;
import dev.vwip.web.gateway.WorldJson;
import dev.vwip.wire.BubbleInfo;
import java.util.LinkedHashMap;
import java.util.Map;

/** What holds for a whole capture: its length, its schemas, and the views that can be chosen. */
final class CaptureOverview {
    private final WorldHistory history;
    private final String name;

    /** By the ids that the page's address has: b0 is the first bubble, and p0 the first connection. */
    private final Map<String, Viewpoint> views = new LinkedHashMap<>();

    CaptureOverview(WorldHistory history, String name) {
        this.history = history;
        this.name = name;
        for (CapturedBubble bubble : history.bubbles()) {
            views.put(id(bubble), bubble);
            bubble.participants().forEach(peer -> views.put("p" + peer.number(), peer));
        }
    }

    Viewpoint view(String id) {
        Viewpoint view = views.get(id);
        if (view == null) {
            throw new BadInputException("view: this capture has no such view");
        }
        return view;
    }

    ObjectNode json() {
        ObjectNode json = JsonNodeFactory.instance
                .objectNode()
                .put("name", name)
                .put("messages", history.messages())
                .put("nanos", history.durationNanos())
                .put("start", history.startTime().toString())
                .put("damage", history.summary().damage().orElse(""))
                .put("view", id(history.bubble("")));
        ArrayNode listed = json.putArray("views");
        views.forEach((id, view) -> describe(listed.addObject().put("id", id).put("name", view.label()), view));
        ObjectNode schemas = json.putObject("schemas");
        history.tables()
                .forEach((fingerprint, table) -> schemas.set(fingerprint.toString(), SchemaJson.describe(table)));
        return json;
    }

    private String id(CapturedBubble bubble) {
        return "b" + history.bubbles().indexOf(bubble);
    }

    private void describe(ObjectNode json, Viewpoint view) {
        if (view instanceof CapturedPeer peer) {
            json.put("of", id(history.bubbleOf(peer)))
                    .put("avatar_id", peer.avatarId().toString())
                    .put("first", peer.first());
            return;
        }
        CapturedBubble bubble = (CapturedBubble) view;
        ArrayNode bubbles = json.putArray("bubbles");
        ObjectNode own = bubbles.addObject().put("id", bubble.id().toString()).put("name", bubble.label());
        own.putArray("center").add(0).add(0).add(0);
        ranges(own, 0, 0);
        bubble.welcome().ifPresent(welcome -> ranges(own, welcome.range(), welcome.perceptionRange()));
        history.connections().stream().filter(CapturedPeer::isLink).forEach(link -> {
            BubbleInfo one = history.linkedBubbles().get(link.address());
            BubbleInfo other = history.linkedBubbles().get(link.bubbleAddress());
            if (one != null
                    && other != null
                    && (one.id().equals(bubble.id()) || other.id().equals(bubble.id()))) {
                // The reference tells its ranges only to its neighbours.
                BubbleInfo self = one.id().equals(bubble.id()) ? one : other;
                ranges(own, self.range(), self.perceptionRange());
                bubbles.add(WorldJson.bubble(one.id().equals(bubble.id()) ? other : one));
            }
        });
    }

    /** They are 0 where the capture does not tell. */
    private static void ranges(ObjectNode bubble, float range, float perceptionRange) {
        bubble.put("range", range).put("awareness", Math.max(0, perceptionRange - range));
    }
}
