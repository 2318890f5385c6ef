package dev.vwip.blat.importer.source;

import dev.vwip.blat.model.BlatLimits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives the parts of one kind names that are distinct, and that XML can hold. */
public final class UniqueNames {
    private static final Pattern UNFIT = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{fffe}\\x{ffff}]");

    private final String kind;
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> repeats = new HashMap<>();

    public UniqueNames(String kind) {
        this.kind = kind;
    }

    public String claim(String wanted) {
        String shortened = wanted.substring(0, Math.min(wanted.length(), BlatLimits.NAME_CHARS - 10));
        String base = wanted.isBlank() ? kind : UNFIT.matcher(shortened).replaceAll("_");
        String name = base;
        while (!taken.add(name)) {
            name = base + "." + (repeats.merge(base, 1, Integer::sum) + 1);
        }
        return name;
    }
}
