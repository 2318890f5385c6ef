package dev.vwip.load;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of {@code count} disjoint parts of a scenario.
 *
 * @param index from 0, and less than {@code count}
 */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(0, 1);

    private static final int MAX_COUNT = 10_000;
    private static final Pattern FORM = Pattern.compile("(\\d{1,5})/(\\d{1,5})");

    public Shard {
        if (index < 0 || index >= count || count > MAX_COUNT) {
            throw new IllegalArgumentException("a shard is I/N, with N from 1 to " + MAX_COUNT + " and I at most N");
        }
    }

    /** Reads {@code I/N}. N/N is the same shard as 0/N, so that I may count from 0 or from 1. */
    public static Shard parse(String text) {
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not of the form I/N, such as 1/4");
        }
        int index = Integer.parseInt(parts.group(1));
        int count = Integer.parseInt(parts.group(2));
        return new Shard(index == count ? 0 : index, count);
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
