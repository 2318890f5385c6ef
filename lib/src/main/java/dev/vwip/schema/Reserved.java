package dev.vwip.schema;

import java.util.Set;

/** The nids and names that a schema or a struct has retired, and that none of its properties may have. */
public record Reserved(Set<Integer> nids, Set<String> names) {
    public static final Reserved NONE = new Reserved(Set.of(), Set.of());

    public Reserved {
        nids = Set.copyOf(nids);
        names = Set.copyOf(names);
    }
}
