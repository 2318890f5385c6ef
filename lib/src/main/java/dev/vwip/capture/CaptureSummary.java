package dev.vwip.capture;

import static dev.vwip.io.text.Plural.counted;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * What one capture held.
 *
 * @param packets all records in the file
 * @param untimed the records that have no time, or none between 1970 and 2262
 * @param datagrams the well-formed MXP datagrams, repeats included
 * @param repeats the datagrams whose packet id had been seen before
 * @param messages the whole messages, each counted once
 * @param skipped what gave no message, for the reasons that occurred
 * @param unknownLinkTypes the LINKTYPE numbers that could not be read
 * @param damage where and why reading stopped before the end
 */
public record CaptureSummary(
        long packets,
        long untimed,
        long datagrams,
        long repeats,
        long messages,
        Map<Skipped, Long> skipped,
        List<Integer> unknownLinkTypes,
        Optional<String> damage) {

    public long skipped(Skipped reason) {
        return skipped.getOrDefault(reason, 0L);
    }

    /** Whether the file was read to its end, with no malformed MXP in it. */
    public boolean sound() {
        return damage.isEmpty() && skipped(Skipped.BAD_DATAGRAM) + skipped(Skipped.BAD_MESSAGE) == 0;
    }

    /** One line for people. It does not mention {@link #damage}. */
    public String describe() {
        StringJoiner parts = new StringJoiner(", ", counted(packets, "packet").concat(": "), "");
        parts.add(
                datagrams == 0 ? "no MXP" : counted(messages, "message") + " in " + counted(datagrams, "MXP datagram"));
        if (repeats > 0) {
            parts.add(counted(repeats, "repeat"));
        }
        for (Map.Entry<Skipped, Long> entry : skipped.entrySet()) {
            String text = entry.getKey().describe(entry.getValue());
            parts.add(entry.getKey() == Skipped.UNKNOWN_LINK ? text + " " + unknownLinkTypes : text);
        }
        if (untimed > 0) {
            parts.add(counted(untimed, "packet") + " without a time");
        }
        return parts.toString();
    }
}
