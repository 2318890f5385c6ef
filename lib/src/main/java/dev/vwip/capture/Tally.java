package dev.vwip.capture;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Running counts of what a capture holds. */
final class Tally {
    private final long[] skipped = new long[Skipped.values().length];
    final SortedSet<Integer> unknownLinkTypes = new TreeSet<>();
    long packets;
    long untimed;
    long datagrams;
    long repeats;
    long messages;

    void skip(Skipped reason, long count) {
        skipped[reason.ordinal()] += count;
    }

    CaptureSummary summary(Optional<String> damage) {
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

    long skipped(Skipped reason) {
        return skipped[reason.ordinal()];
    }
}
