package dev.vwip.capture.stats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.vwip.capture.CaptureStats;
import dev.vwip.capture.CaptureStats.Peer;
import dev.vwip.capture.CaptureStats.Share;
import dev.vwip.capture.CaptureStats.Slice;
import dev.vwip.capture.CaptureStats.Timing;
import dev.vwip.capture.CaptureStats.Traffic;
import dev.vwip.capture.CaptureSummary;
import dev.vwip.capture.Skipped;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** Writes {@link CaptureStats} as JSON. */
public final class StatsJson {
    private final CaptureStats stats;
    private final JsonGenerator json;

    private StatsJson(CaptureStats stats, JsonGenerator json) {
        this.stats = stats;
        this.json = json;
    }

    public static void write(CaptureStats stats, OutputStream out) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build();
        try (JsonGenerator json = factory.createGenerator(out).useDefaultPrettyPrinter()) {
            new StatsJson(stats, json).all();
            json.writeRaw('\n');
        }
    }

    private void all() throws IOException {
        json.writeStartObject();
        totals(stats.summary());
        skipped(stats.summary());
        types();
        peers();
        properties();
        timings();
        timeline();
        json.writeEndObject();
    }

    private void totals(CaptureSummary summary) throws IOException {
        json.writeNumberField("packets", summary.packets());
        counts(new Traffic(summary.datagrams(), summary.messages(), stats.bytes()));
        json.writeNumberField("repeats", summary.repeats());
        json.writeNumberField("resends", stats.resends());
        json.writeStringField("start", stats.start().map(Instant::toString).orElse(null));
        json.writeNumberField("duration_s", seconds(stats.duration()));
        json.writeNumberField("untimed", summary.untimed());
        json.writeStringField("damage", summary.damage().orElse(null));
    }

    private void skipped(CaptureSummary summary) throws IOException {
        json.writeObjectFieldStart("skipped");
        for (Skipped reason : Skipped.values()) {
            json.writeNumberField(reason.name().toLowerCase(Locale.ROOT), summary.skipped(reason));
        }
        json.writeEndObject();
        json.writeArrayFieldStart("unknown_link_types");
        for (int linkType : summary.unknownLinkTypes()) {
            json.writeNumber(linkType);
        }
        json.writeEndArray();
    }

    private void types() throws IOException {
        json.writeObjectFieldStart("types");
        for (Share type : stats.types()) {
            json.writeNumberField(type.name(), type.count());
        }
        json.writeEndObject();
        json.writeObjectFieldStart("type_bytes");
        for (Share type : stats.types()) {
            json.writeNumberField(type.name(), type.bytes());
        }
        json.writeEndObject();
    }

    private void peers() throws IOException {
        json.writeArrayFieldStart("peers");
        for (Peer peer : stats.peers()) {
            json.writeStartObject();
            json.writeStringField("address", peer.address().toString());
            json.writeStringField("name", peer.name());
            traffic("sent", peer.sent());
            traffic("received", peer.received());
            json.writeNumberField("resends", peer.resends());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void properties() throws IOException {
        json.writeObjectFieldStart("properties");
        for (Share property : stats.properties()) {
            json.writeObjectFieldStart(property.name());
            json.writeNumberField("values", property.count());
            json.writeNumberField("bytes", property.bytes());
            json.writeEndObject();
        }
        json.writeEndObject();
    }

    private void timings() throws IOException {
        timing("round_trip", stats.roundTrip());
        json.writeObjectFieldStart("responses");
        for (Timing response : stats.responses()) {
            timing(response.name(), response);
        }
        json.writeEndObject();
    }

    private void timing(String key, Timing timing) throws IOException {
        json.writeObjectFieldStart(key);
        json.writeNumberField("count", timing.count());
        json.writeNumberField("p50_ms", timing.p50Millis());
        json.writeNumberField("p99_ms", timing.p99Millis());
        json.writeNumberField("max_ms", timing.maxMillis());
        json.writeEndObject();
    }

    private void timeline() throws IOException {
        json.writeNumberField("slice_s", seconds(stats.sliceWidth()));
        json.writeArrayFieldStart("timeline");
        for (Slice slice : stats.timeline()) {
            json.writeStartObject();
            json.writeNumberField("offset_s", seconds(slice.offset()));
            counts(slice.traffic());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void traffic(String key, Traffic traffic) throws IOException {
        json.writeObjectFieldStart(key);
        counts(traffic);
        json.writeEndObject();
    }

    private void counts(Traffic traffic) throws IOException {
        json.writeNumberField("datagrams", traffic.datagrams());
        json.writeNumberField("messages", traffic.messages());
        json.writeNumberField("bytes", traffic.bytes());
    }

    static double seconds(Duration duration) {
        return (duration.toSeconds() * 1e9 + duration.toNanosPart()) / 1e9;
    }
}
