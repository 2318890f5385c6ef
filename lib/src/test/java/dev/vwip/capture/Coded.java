package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.capture.Listing.Format;
import dev.vwip.capture.Listing.Option;
import dev.vwip.table.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What decoding a capture gave, and the way back. */
public record Coded(String out, List<String> problems, CaptureSummary summary) {
    public static Coded decode(byte[] capture, Listing listing, Table... tables) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<String> problems = new ArrayList<>();
        CaptureSummary summary = new CaptureReader(Set.of(), List.of(tables), problems::add)
                .print(new ByteArrayInputStream(capture), out, listing);
        return new Coded(out.toString(UTF_8), problems, summary);
    }

    public static Coded json(byte[] capture, Option... options) throws IOException {
        return decode(capture, Listing.of(Format.JSONL, options));
    }

    public static Coded text(byte[] capture, Option... options) throws IOException {
        return decode(capture, Listing.of(Format.TEXT, options));
    }

    public static byte[] encode(String lines, Table... tables) throws IOException {
        return encode(lines.getBytes(UTF_8), CaptureFormat.PCAPNG, tables);
    }

    public static byte[] encode(byte[] lines, CaptureFormat format, Table... tables) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new CaptureEncoder(List.of(tables), warning -> {}).encode(new ByteArrayInputStream(lines), out, format);
        return out.toByteArray();
    }

    /** One value from each JSON line. */
    public List<String> column(String pointer) {
        return lines().stream()
                .map(line -> line.at(pointer))
                .map(v -> v.isValueNode() ? v.asText() : v.toString())
                .toList();
    }

    public List<JsonNode> lines() {
        return out.lines().map(Table::parseJson).toList();
    }
}
