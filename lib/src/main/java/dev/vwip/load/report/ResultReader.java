package dev.vwip.load.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import dev.vwip.load.Impairment;
import dev.vwip.load.Shard;
import dev.vwip.load.measure.Count;
import dev.vwip.load.measure.LoadTally;
import dev.vwip.load.measure.TimeSeries;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Reads what {@link ResultWriter} wrote. Figures that follow from others are worked out again. */
public final class ResultReader {
    /** Ten thousand shards of this many still add up within a long. */
    static final long MAX_COUNT = 1L << 49;

    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_TOKENS = 200_000;
    private static final int MAX_COMMANDS = 64;
    private static final int MAX_GROUPS = 100;
    private static final int MAX_THRESHOLDS = 1000;
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxDocumentLength(MAX_BYTES)
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final JsonNode node;

    private ResultReader(JsonNode node) {
        this.node = node;
    }

    public static RunResult read(String name, InputStream json) throws IOException {
        try {
            return new ResultReader(JSON.readTree(TypedText.reader(json))).result();
        } catch (StreamConstraintsException e) {
            throw new BadInputException(name + ": it is larger than any result: 16 MiB, or 200,000 tokens", e);
        } catch (JsonProcessingException | CharacterCodingException e) {
            throw new BadInputException(name + ": it is not the JSON that `vwip load run --format json` writes", e);
        } catch (IllegalArgumentException | DateTimeParseException e) {
            throw new BadInputException(name + ": " + e.getMessage(), e);
        }
    }

    private RunResult result() {
        if (!node.has("vwip_load")) {
            throw new IllegalArgumentException("it is not a result of `vwip load run`");
        } else if (count("vwip_load") != ResultWriter.VERSION) {
            throw new IllegalArgumentException(
                    "it has format version " + count("vwip_load") + ", and this vwip reads " + ResultWriter.VERSION);
        }
        List<GeneratorRun> generators = list("runs", 10_000)
                .map(run -> new GeneratorRun(run.text("id"), Shard.parse(run.text("shard"))))
                .toList();
        List<Criterion> thresholds = list("thresholds", MAX_THRESHOLDS)
                .map(item -> Criterion.parse(item.text("threshold")))
                .toList();
        LoadTally total = tally();
        Map<String, String> setups = new TreeMap<>();
        Set<String> gatewayGroups = new TreeSet<>();
        each("groups", MAX_GROUPS, (name, group) -> {
            if (name.isBlank()) {
                throw new IllegalArgumentException("'groups' is damaged");
            }
            total.groups.put(name, group.tally());
            setups.put(name, group.text("setup"));
            if (group.node.path("gateway").booleanValue()) {
                gatewayGroups.add(name);
            }
        });
        return new RunResult(
                conditions(setups, gatewayGroups),
                generators,
                total,
                object("timeline").timeline(),
                thresholds,
                List.of());
    }

    private RunConditions conditions(Map<String, String> setups, Set<String> gatewayGroups) {
        ResultReader path = object("impairment");
        return new RunConditions(
                text("scenario"),
                text("url"),
                field("extended", JsonNode::isBoolean).booleanValue(),
                new Impairment(path.number("loss"), path.millis("delay_ms"), path.millis("jitter_ms")),
                Instant.parse(text("started")),
                number("seconds"),
                field("interrupted", JsonNode::isBoolean).booleanValue(),
                setups,
                gatewayGroups,
                node.hasNonNull("lost_threshold") ? text("lost_threshold") : "",
                node.has("late_s") ? number("late_s") : 0,
                node.has("shard_differences")
                        ? list("shard_differences", RunConditions.MAX_DIFFERENCES)
                                .map(item -> item.node.asText())
                                .toList()
                        : List.of());
    }

    private LoadTally tally() {
        LoadTally tally = new LoadTally();
        EnumSet.complementOf(EnumSet.of(Count.FAILURES, Count.OBSERVERS, Count.EXPECTED_REFUSALS))
                .forEach(count -> tally.add(count, count(count.key())));
        tally.add(Count.OBSERVERS, count((node.has(Count.OBSERVERS.key()) ? Count.OBSERVERS : Count.JOINED).key()));
        String refusals = Count.EXPECTED_REFUSALS.key();
        tally.add(Count.EXPECTED_REFUSALS, node.has(refusals) ? count(refusals) : 0);
        tally.transit.add(object("transit").histogram("histogram"));
        tally.overtaken.add(object("overtaken").histogram("histogram"));
        tally.lag.add(object("lag").histogram("histogram"));
        JsonNode responses = field("response", value -> value.isObject() && value.size() <= MAX_COMMANDS);
        responses
                .fieldNames()
                .forEachRemaining(command -> tally.response(command)
                        .add(new ResultReader(responses).object(command).histogram("histogram")));
        each("timer", MAX_COMMANDS, (name, times) -> tally.timer(name).add(times.histogram("histogram")));
        ResultReader failures = object("failure_reasons");
        failures.node.fieldNames().forEachRemaining(reason -> tally.failed(reason, failures.count(reason)));
        return tally;
    }

    private TimeSeries timeline() {
        TimeSeries timeline = new TimeSeries(field(
                        "interval_s",
                        value -> value.isInt() && Integer.bitCount(value.intValue()) == 1 && value.intValue() > 0)
                .intValue());
        list("points", TimeSeries.MAX_POINTS).forEach(item -> {
            TimeSeries.Point point = timeline.at(timeline.points().size());
            point.seconds = item.number("seconds");
            point.present = item.count("present");
            TimeSeries.COUNTS.forEach(count -> point.counts.put(count, item.count(count.key())));
            point.latency.add(item.histogram("latency"));
            point.lag.add(item.histogram("lag"));
        });
        return timeline;
    }

    private Histogram histogram(String key) {
        String text = text(key);
        try {
            return HistogramText.decode(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("a histogram is damaged: " + e.getMessage(), e);
        }
    }

    /** Visits the objects inside one that release 1 did not write. */
    private void each(String key, int most, BiConsumer<String, ResultReader> visit) {
        JsonNode parts = field(key, value -> value.isMissingNode() || (value.isObject() && value.size() <= most));
        parts.fieldNames().forEachRemaining(name -> visit.accept(name, new ResultReader(parts).object(name)));
    }

    private Stream<ResultReader> list(String key, int most) {
        return field(key, value -> value.isArray() && value.size() <= most)
                .valueStream()
                .map(ResultReader::new);
    }

    private ResultReader object(String key) {
        return new ResultReader(field(key, JsonNode::isObject));
    }

    private String text(String key) {
        return field(key, JsonNode::isTextual).textValue();
    }

    private long count(String key) {
        return field(key, value -> value.isIntegralNumber() && isInRange(value)).longValue();
    }

    private double number(String key) {
        return field(key, value -> value.isNumber() && isInRange(value)).doubleValue();
    }

    private Duration millis(String key) {
        return Duration.ofNanos(Math.round(number(key) * 1e6));
    }

    private static boolean isInRange(JsonNode value) {
        return value.doubleValue() >= 0 && value.doubleValue() <= MAX_COUNT;
    }

    private JsonNode field(String key, Predicate<JsonNode> valid) {
        JsonNode value = node.path(key);
        if (!valid.test(value)) {
            throw new IllegalArgumentException("'" + key + "' is " + (value.isMissingNode() ? "missing" : "damaged"));
        }
        return value;
    }
}
