package dev.vwip.capture;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** How {@link CaptureReader#print} shows a capture. */
public record Listing(Format format, Set<Option> options, MessageFilter filter) {
    /** The kinds of line. */
    public enum Format {
        TEXT,
        JSONL
    }

    /** What may be asked for besides. */
    public enum Option {
        /** A line for each datagram, repeats included. */
        PACKETS,
        /** Secrets are overwritten with zeros. Text masks them in any case. */
        REDACT,
        /** Text only: the bytes of each field. */
        HEX,
        /** Text only: dates and times in place of seconds since the first packet. */
        UTC,
        /** Text only: terminal colours. */
        COLOUR
    }

    public Listing {
        options = options.isEmpty() ? EnumSet.noneOf(Option.class) : EnumSet.copyOf(options);
    }

    /** Every message. */
    public static Listing of(Format format, Option... options) {
        return new Listing(format, Set.copyOf(List.of(options)), MessageFilter.ALL);
    }

    @Override
    public Set<Option> options() {
        return Set.copyOf(options);
    }
}
