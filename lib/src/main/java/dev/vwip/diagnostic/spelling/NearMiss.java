package dev.vwip.diagnostic.spelling;

import java.util.Locale;
import java.util.Optional;

/** Finds the word that somebody probably meant. */
public final class NearMiss {
    private static final int LONGEST_WORD = 256;

    private NearMiss() {}

    /** The known word closest to the typed one, where a slip of the fingers explains the difference. */
    public static Optional<String> closest(String typed, Iterable<String> known) {
        String word = typed.toLowerCase(Locale.ROOT);
        int limit = Math.min(3, (word.length() + 2) / 3) + 1;
        Optional<String> best = Optional.empty();
        for (String candidate : known) {
            if (word.length() <= LONGEST_WORD && Math.abs(candidate.length() - word.length()) < limit) {
                int distance = distance(word, candidate.toLowerCase(Locale.ROOT));
                if (distance < limit && distance < Math.max(word.length(), candidate.length())) {
                    limit = distance;
                    best = Optional.of(candidate);
                }
            }
        }
        return best;
    }

    /** The end of a message: {@code ; did you mean 'word'?}, or nothing where no word is close. */
    public static String hint(String typed, Iterable<String> known) {
        return closest(typed, known)
                .map(word -> "; did you mean '" + word + "'?")
                .orElse("");
    }

    /** Counts insertions, deletions, substitutions and swaps of neighbours. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                cost[i][j] = i == 0 || j == 0 ? i + j : cheapestStep(a, b, cost, i, j);
            }
        }
        return cost[a.length()][b.length()];
    }

    private static int cheapestStep(String a, String b, int[][] cost, int i, int j) {
        int substitute = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        int best = Math.min(substitute, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        boolean swapped = i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1);
        return swapped ? Math.min(best, cost[i - 2][j - 2] + 1) : best;
    }
}
