package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.capture.stats.StatsJson;
import dev.vwip.capture.stats.StatsText;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the MXP in a capture amounts to. Lists of shares have the most bytes first.
 *
 * @param start the time of the earliest MXP datagram
 * @param bytes the UDP payload bytes of all MXP datagrams
 * @param resends guaranteed datagrams that their sender sent again
 * @param types messages by type, with their frame headers
 * @param properties values in states and deltas, by schema and property
 * @param roundTrip from a guaranteed datagram to its acknowledgement, leaving out those that were resent
 * @param responses from a request to its response, by the request's type
 * @param timeline traffic in slices of {@code sliceWidth}, with no gaps
 */
public record CaptureStats(
        CaptureSummary summary,
        Optional<Instant> start,
        Duration duration,
        long bytes,
        long resends,
        List<Share> types,
        List<Peer> peers,
        List<Share> properties,
        Timing roundTrip,
        List<Timing> responses,
        Duration sliceWidth,
        List<Slice> timeline) {

    /** How often something occurred, and the bytes that it took. */
    public record Share(String name, long count, long bytes) {}

    /** An amount of MXP. */
    public record Traffic(long datagrams, long messages, long bytes) {}

    /** One endpoint. Its name is what it joined or attached as, or empty. */
    public record Peer(Endpoint address, String name, Traffic sent, Traffic received, long resends) {}

    /** Times as seen at the point of capture, to two significant digits. */
    public record Timing(String name, long count, double p50Millis, double p99Millis, double maxMillis) {}

    /** The traffic in one slice of time, which begins so long after the start. */
    public record Slice(Duration offset, Traffic traffic) {}

    /** Writes tables for people. */
    public void writeText(OutputStream out) throws IOException {
        out.write(new StatsText(this).text().getBytes(UTF_8));
    }

    /** Writes one JSON object. */
    public void writeJson(OutputStream out) throws IOException {
        StatsJson.write(this, out);
    }
}
