package dev.vwip.web.viewer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.LoggedMessage;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.capture.print.JsonBody;
import dev.vwip.io.text.Excerpt;
import dev.vwip.web.gateway.WorldJson;
import dev.vwip.web.viewer.MessageCatalog.Subject;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A capture's messages, as the page's feed and inspector show them. */
record MessageJson(WorldHistory history, MessageCatalog catalog) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int LONGEST_TEXT = 200;

    /** A line of the feed. */
    ObjectNode row(int number) throws IOException {
        return row(history.window(number, 1).get(0));
    }

    /** The line, and all the message's fields. */
    ObjectNode whole(int number) throws IOException {
        LoggedMessage message = history.window(number, 1).get(0);
        return row(message).set("fields", fields(message));
    }

    private ObjectNode row(LoggedMessage message) throws IOException {
        int number = (int) message.number();
        Subject subject = catalog.subject(number);
        CapturedPeer peer = message.peer();
        String bubble = peer.isLink()
                ? peer.bubbleAddress().toString()
                : history.bubbleOf(peer).label();
        return JSON.createObjectNode()
                .put("number", number)
                .put("nanos", message.nanos())
                .put("topic", catalog.topic(number).word())
                .put("type", message.type().name())
                .put("peer", peer.label())
                .put("from", message.fromBubble() ? bubble : peer.label())
                .put("to", message.fromBubble() ? peer.label() : bubble)
                .put("object_id", subject == null ? "" : subject.id().toString())
                .put("name", subject == null ? "" : subject.name())
                .put("text", Excerpt.of(text(message), LONGEST_TEXT));
    }

    private JsonNode fields(LoggedMessage message) throws IOException {
        Subject subject = catalog.subject((int) message.number());
        return WorldJson.exact(JSON.readTree(
                JsonBody.masked(message.type(), message.body(), subject == null ? null : subject.table())));
    }

    private String text(LoggedMessage logged) throws IOException {
        Message message = logged.decode();
        Topic topic = catalog.topic((int) logged.number());
        if (topic == Topic.ERROR) {
            return message instanceof Message.Response response
                    ? Failure.describe(response.failureCode())
                    : ((Extension.Refusal) message).reason();
        }
        if (message instanceof Extension.MovementBatchEvent batch) {
            return batch.movements().size() + " moved";
        }
        JsonNode fields = fields(logged);
        String words = fields.findPath("text").asText();
        return switch (topic) {
            case SAY -> words;
            case ACT -> (Topic.action(message).name() + " " + words).strip();
            case INTERACT ->
                (logged.type() == MessageType.INTERACT_RESPONSE
                                ? "answers: " + words
                                : "is asked to " + fields.findPath("name").asText() + " " + words)
                        .strip();
            case CHANGE -> changes(catalog.requests.getOrDefault((int) logged.number(), (int) logged.number()));
            default -> "";
        };
    }

    /** What a patch sets, with properties by their names. */
    private String changes(int number) throws IOException {
        return fields(history.window(number, 1).get(0)).path("patch").properties().stream()
                .filter(field -> !field.getKey().equals("delta"))
                .flatMap(field ->
                        field.getKey().equals("changes") ? field.getValue().properties().stream() : Stream.of(field))
                .map(field -> field.getKey() + " = "
                        + (field.getValue().isTextual() ? field.getValue().asText() : field.getValue()))
                .collect(Collectors.joining(", "));
    }
}
