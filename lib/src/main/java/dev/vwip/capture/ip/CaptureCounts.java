package dev.vwip.capture.ip;

import dev.vwip.capture.CaptureSummary;
import dev.vwip.capture.Skipped;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Running counts of what a capture holds. */
public final class CaptureCounts {
    private final long[] skipped = new long[Skipped.values().length];
    public final SortedSet<Integer> unknownLinkTypes = new TreeSet<>();
    public long packets;
    public long untimed;
    public long datagrams;
    public long repeats;
    public long messages;

    public void skip(Skipped reason, long count) {
        skipped[reason.ordinal()] += count;
    }

    public CaptureSummary summary(Optional<String> damage) {
        Map<Skipped, Long> reasons = new EnumMap<>(Skipped.class);
        for (Skipped reason : Skipped.values()) {
            if (skipped(reason) > 0) {
                reasons.put(reason, skipped(reason));
            }
        }
        return new CaptureSummary(
                packets,
                untimed,
                datagrams,
                repeats,
                messages,
                Collections.unmodifiableMap(reasons),
                List.copyOf(unknownLinkTypes),
                damage);
    }

    public long skipped(Skipped reason) {
        return skipped[reason.ordinal()];
    }
}
