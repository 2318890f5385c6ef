package dev.vwip.generate.outline;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Hands out identifiers, each once. The first to ask for a name gets it. */
public final class NameScope {
    private final Set<String> reserved;
    private final Set<String> taken = new HashSet<>();

    /** A reserved name is given with {@code _} after it. */
    public NameScope(Collection<String> reserved) {
        this.reserved = Set.copyOf(reserved);
    }

    public String claim(String wanted) {
        return claim(wanted, 2);
    }

    /** A name that is taken is given with a number after it: the first that is free, from this one on. */
    public String claim(String wanted, long firstNumber) {
        String name = reserved.contains(wanted) ? wanted + "_" : wanted;
        for (long number = firstNumber; reserved.contains(name) || !taken.add(name); number++) {
            name = wanted + "_" + number;
        }
        return name;
    }
}
