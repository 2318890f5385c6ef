package dev.vwip.capture;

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

    long skipped(Skipped reason) {
        return skipped[reason.ordinal()];
    }

    static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
