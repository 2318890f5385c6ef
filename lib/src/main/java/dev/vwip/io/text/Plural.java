package dev.vwip.io.text;

/** Counts things in messages. */
public final class Plural {
    private Plural() {}

    /** Such as {@code 1 file} or {@code 2 files}. */
    public static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
