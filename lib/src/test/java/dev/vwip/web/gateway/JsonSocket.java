package dev.vwip.web.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.table.Table;
import java.net.URI;
import java.net.http.WebSocket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Matcher;

/** A user of the gateway, on the JDK's WebSocket. Its JSON is written with ' for ". */
final class JsonSocket implements WebSocket.Listener {
    final List<JsonNode> received = new CopyOnWriteArrayList<>();
    final CompletableFuture<Integer> closed = new CompletableFuture<>();
    final WebSocket socket;
    JsonNode welcome;

    private final StringBuilder partial = new StringBuilder();
    private volatile boolean reading = true;
    private int lastId;

    JsonSocket(WebSocket.Builder builder, URI uri) {
        socket = builder.buildAsync(uri, this).join();
    }

    static JsonNode json(String text) {
        return Table.parseJson(text.replace('\'', '"'));
    }

    /** Puts each value in the place of a %s. */
    private static String fill(String template, Object... values) {
        String text = template;
        for (Object value : values) {
            text = text.replaceFirst("%s", Matcher.quoteReplacement(value.toString()));
        }
        return text;
    }

    static void until(BooleanSupplier condition) {
        for (long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(40); !condition.getAsBoolean(); ) {
            assertThat(System.nanoTime()).as("time to wait").isLessThan(end);
            LockSupport.parkNanos(2_000_000);
        }
    }

    JsonSocket join(String name, String moreFields) {
        welcome = ok("{'op':'join','name':'%s'%s}", name, moreFields);
        event("ready");
        return this;
    }

    String avatarId() {
        return welcome.path("avatar_id").asText();
    }

    void send(String format, Object... values) {
        socket.sendText(fill(format, values).replace('\'', '"'), true).join();
    }

    /** Gives a request an id, and waits for its reply. */
    JsonNode ask(String format, Object... values) {
        int id = ++lastId;
        socket.sendText(((ObjectNode) json(fill(format, values))).put("id", id).toString(), true)
                .join();
        return await(message -> message.path("re").asInt() == id);
    }

    JsonNode ok(String format, Object... values) {
        JsonNode reply = ask(format, values);
        assertThat(reply.path("ok").asBoolean()).as(reply.toString()).isTrue();
        return reply;
    }

    JsonNode await(Predicate<JsonNode> wanted) {
        until(() -> received.stream().anyMatch(wanted));
        return received.stream().filter(wanted).findFirst().orElseThrow();
    }

    JsonNode event(String kind) {
        return await(message -> message.path("event").asText().equals(kind));
    }

    /** The first event of a kind about the object of that name. */
    JsonNode event(String kind, String name) {
        return await(message -> message.path("event").asText().equals(kind)
                && message.at("/object/name").asText().equals(name));
    }

    List<JsonNode> moves() {
        return received.stream()
                .flatMap(message -> message.path("moves").valueStream())
                .toList();
    }

    void setReading(boolean reading) {
        this.reading = reading;
        if (reading) {
            socket.request(1);
        }
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            received.add(Table.parseJson(partial.toString()));
            partial.setLength(0);
        }
        if (reading) {
            from.request(1);
        }
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        closed.complete(status);
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        closed.complete(1006);
    }
}
