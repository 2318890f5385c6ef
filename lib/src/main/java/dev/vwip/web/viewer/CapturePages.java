package dev.vwip.web.viewer;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.asset.AssetStore;
import dev.vwip.capture.history.Viewpoint;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.http.HttpListener;
import dev.vwip.http.HttpReply;
import dev.vwip.io.BadInputException;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The viewer for a capture. The capture stays here, and the page asks for what it shows. */
public final class CapturePages {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MAX_ROWS = 500;
    private static final int MAX_CHANGES = 3;
    private static final int MAX_BINS = 2000;

    /** Chat stays above its speaker for this long. */
    private static final long SPEECH_NANOS = 4_000_000_000L;

    private static final int MAX_SPEECHES = 16;

    private final WorldHistory history;
    private final ViewerFiles files;
    private final CaptureOverview overview;
    private final MessageCatalog catalog;
    private final MessageJson messages;
    private final WorldFrames frames;

    private interface Answer {
        void write(JsonGenerator json, PageQuery query) throws IOException;
    }

    /** Indexes a history that has at least one bubble. It must stay open while the pages are served. */
    public CapturePages(WorldHistory history, String name, @Nullable AssetStore assets) throws IOException {
        this.history = history;
        files = new ViewerFiles(assets);
        overview = new CaptureOverview(history, name);
        catalog = Cataloguer.read(history);
        messages = new MessageJson(history, catalog);
        frames = new WorldFrames(history);
    }

    public void serveOn(HttpListener listener) {
        listener.serve(this::get);
    }

    HttpReply get(HttpRequest request) {
        try {
            return files.get(request).orElseGet(() -> page(new PageQuery(new QueryStringDecoder(request.uri()))));
        } catch (BadInputException | IllegalArgumentException e) {
            return HttpReply.text(HttpResponseStatus.BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }

    private HttpReply page(PageQuery query) {
        return switch (query.address().path()) {
            case "/info" -> reply(query, (json, none) -> json.writePOJOField("capture", overview.json()));
            case "/capture/world" -> reply(query, this::world);
            case "/capture/messages" -> reply(query, this::rows);
            case "/capture/message" -> reply(query, this::message);
            case "/capture/changes" -> reply(query, this::changes);
            case "/capture/traffic" -> reply(query, this::traffic);
            default -> HttpReply.text(HttpResponseStatus.NOT_FOUND, "the viewer is at /");
        };
    }

    private static HttpReply reply(PageQuery query, Answer answer) {
        return HttpReply.written("application/json", out -> {
            try (JsonGenerator json = JSON.createGenerator(out)) {
                json.writeStartObject();
                answer.write(json, query);
                json.writeEndObject();
            }
        });
    }

    /** The world at a {@code position}, or else at the time {@code nanos}, as a frame {@code from} another position. */
    private void world(JsonGenerator json, PageQuery query) throws IOException {
        Viewpoint view = overview.view(query.text("view"));
        boolean exact = query.has("position");
        long nanos =
                exact ? history.nanosAt(position(query, "position")) : query.number("nanos", history.durationNanos());
        int position = exact ? position(query, "position") : (int) history.positionAt(nanos);
        json.writeNumberField("position", position);
        json.writeNumberField("nanos", nanos);
        frames.write(json, view, query.has("from") ? position(query, "from") : 0, position, nanos);

        List<Integer> said = new ArrayList<>();
        IntPredicate events = catalog.eventsOf(view);
        long earliest = history.positionAt(nanos - SPEECH_NANOS);
        for (int number = position; number > earliest && said.size() < MAX_SPEECHES; number--) {
            if (catalog.topic(number) == Topic.SAY && events.test(number)) {
                said.add(0, number);
            }
        }
        writeRows(json, "said", said);
    }

    /** Up to {@code count} messages on each side of a {@code position}. Other parameters narrow them. */
    private void rows(JsonGenerator json, PageQuery query) throws IOException {
        Viewpoint view = overview.view(query.text("view"));
        IntPredicate wanted = query.has("events") ? catalog.eventsOf(view) : catalog.heardBy(view);
        if (query.has("topics")) {
            List<String> words = List.of(query.text("topics").split(",", -1));
            Set<Topic> topics = EnumSet.noneOf(Topic.class);
            Arrays.stream(Topic.values())
                    .filter(topic -> words.contains(topic.word()))
                    .forEach(topics::add);
            wanted = wanted.and(number -> topics.contains(catalog.topic(number)));
        }
        if (query.has("object")) {
            wanted = wanted.and(catalog.about(UUID.fromString(query.text("object"))));
        }
        writeRows(
                json,
                "rows",
                catalog.around(position(query, "position"), (int) query.number("count", MAX_ROWS), wanted));
    }

    private void message(JsonGenerator json, PageQuery query) throws IOException {
        long number = query.number("number", Long.MAX_VALUE);
        if (number < 1 || number > history.messages()) {
            throw new BadInputException("number: the messages go from 1 to " + history.messages());
        }
        json.writePOJOField("message", messages.whole((int) number));
    }

    /** The last few changes of an {@code object} up to a {@code position}, the latest first. */
    private void changes(JsonGenerator json, PageQuery query) throws IOException {
        Viewpoint view = overview.view(query.text("view"));
        UUID id = UUID.fromString(query.text("object"));
        // A plain participant is told of a change as it is of an appearance.
        IntPredicate wanted = catalog.about(id)
                .and(catalog.eventsOf(view))
                .and(number -> catalog.topic(number) == Topic.CHANGE || catalog.topic(number) == Topic.APPEAR);
        json.writeArrayFieldStart("changes");
        for (int number : catalog.backwards(position(query, "position"))
                .filter(wanted)
                .limit(MAX_CHANGES)
                .toArray()) {
            frames.writeRevision(json, view, id, number);
        }
        json.writeEndArray();
    }

    /** For each of so many {@code bins} of time, the messages to and from the bubble, and the topics of its events. */
    private void traffic(JsonGenerator json, PageQuery query) throws IOException {
        Viewpoint view = overview.view(query.text("view"));
        long until = query.number("until", history.durationNanos());
        long since = query.number("since", until);
        int bins = (int) query.number("bins", MAX_BINS);
        IntPredicate heard = catalog.heardBy(view);
        IntPredicate events = catalog.eventsOf(view);
        json.writeArrayFieldStart("bins");
        int number = (int) history.positionAt(since - 1) + 1;
        for (int bin = 1; bin <= bins; bin++) {
            long last = history.positionAt(since + Math.round((until - since) * ((double) bin / bins)));
            int[] counts = new int[2];
            Set<Topic> topics = EnumSet.noneOf(Topic.class);
            for (; number <= last; number++) {
                if (heard.test(number)) {
                    counts[catalog.fromBubble.get(number) ? 1 : 0]++;
                    if (events.test(number)) {
                        topics.add(catalog.topic(number));
                    }
                }
            }
            json.writePOJO(List.of(
                    counts[0], counts[1], topics.stream().map(Topic::word).toList()));
        }
        json.writeEndArray();
    }

    private int position(PageQuery query, String name) {
        return (int) query.number(name, history.messages());
    }

    private void writeRows(JsonGenerator json, String field, List<Integer> numbers) throws IOException {
        json.writeArrayFieldStart(field);
        for (int number : numbers) {
            json.writeTree(messages.row(number));
        }
        json.writeEndArray();
    }
}
