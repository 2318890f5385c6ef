package dev.vwip.load.derive;

import dev.vwip.script.syntax.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Commands with their times, which become a script with waits between them. It takes no more once it is full. */
final class Timeline {
    /** A shorter gap is added to the next. */
    private static final long SHORTEST_WAIT_NANOS = 10_000_000;

    /** What the wait before a command, and its {@code fails}, may add. */
    private static final int LINE_OVERHEAD = 32;

    private static final int SHORTEST_LOOP = 3;

    /** A command, which for a request is over when the answer has come. */
    static final class Entry {
        final long nanos;
        long endNanos;
        String command;

        Entry(long nanos, String command) {
            this.nanos = nanos;
            this.endNanos = nanos;
            this.command = command;
        }
    }

    private final List<Entry> entries = new ArrayList<>();
    private int room;

    Timeline(int characters) {
        room = characters;
    }

    boolean isFull() {
        return room < 0;
    }

    Entry add(long nanos, String command) {
        if (command.length() > Word.MAX_LENGTH - LINE_OVERHEAD * 2) {
            throw Word.tooLong();
        }
        Entry entry = new Entry(nanos, command);
        room = Math.max(-1, room - command.length() - LINE_OVERHEAD);
        if (!isFull()) {
            entries.add(entry);
        }
        return entry;
    }

    /** The script, which starts at this time of the capture. */
    List<String> lines(long startNanos) {
        entries.sort(Comparator.comparingLong(entry -> entry.nanos));
        List<String> lines = new ArrayList<>();
        long clock = startNanos;
        for (int at = 0; at < entries.size(); ) {
            Entry first = entries.get(at);
            if (first.nanos - clock >= SHORTEST_WAIT_NANOS) {
                lines.add("wait " + Wording.time(first.nanos - clock));
                clock = first.nanos;
            }
            int rounds = rounds(at);
            Entry last = entries.get(at + rounds - 1);
            long period = rounds == 1 ? 0 : (last.nanos - first.nanos) / (rounds - 1);
            lines.add(rounds == 1 ? first.command : loop(rounds, period) + first.command);
            clock += last.endNanos - first.nanos;
            at += rounds;
        }
        return lines;
    }

    private static String loop(int rounds, long periodNanos) {
        return periodNanos < 1_000_000
                ? "repeat " + rounds + " "
                : "every " + Wording.time(periodNanos) + " --times " + rounds + " ";
    }

    /** How many times in a row a command comes at a steady rate, or 1 if too few for a loop. */
    private int rounds(int from) {
        String command = entries.get(from).command;
        int end = from + 1;
        while (end < entries.size()
                && entries.get(end).command.equals(command)
                && Math.abs(gapBefore(end) - gapBefore(from + 1))
                        <= Math.max(SHORTEST_WAIT_NANOS, gapBefore(from + 1) / 5)) {
            end++;
        }
        return end - from < SHORTEST_LOOP || command.endsWith("&") ? 1 : end - from;
    }

    private long gapBefore(int index) {
        return entries.get(index).nanos - entries.get(index - 1).nanos;
    }
}
