package dev.vwip.capture.print;

import java.util.List;

/** The fields of the packet and frame headers, for what shows them one by one. */
public final class HeaderFields {
    public record Part(String key, int size) {}

    public static final List<Part> PACKET = List.of(
            new Part("session", 4),
            new Part("packet", 4),
            new Part("first_sent", 8),
            new Part("guaranteed", 1),
            new Part("resend_count", 1));

    public static final List<Part> FRAME = List.of(
            new Part("type", 1), new Part("id", 4), new Part("count", 2), new Part("index", 2), new Part("size", 1));

    private HeaderFields() {}
}
