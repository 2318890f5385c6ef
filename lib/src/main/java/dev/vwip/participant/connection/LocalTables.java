package dev.vwip.participant.connection;

import dev.vwip.table.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The decoder tables that a participant has itself: those that it was given, and the last that it injected with. */
public final class LocalTables {
    private static final int MAX_RECENT = 256;

    private final Map<UUID, Table> given = new HashMap<>(2);
    private final Map<UUID, Table> recent = new LinkedHashMap<>(2, 0.75f, true);

    public LocalTables(List<Table> tables) {
        tables.forEach(table -> given.put(table.fingerprint(), table));
    }

    public @Nullable Table find(UUID fingerprint) {
        return given.getOrDefault(fingerprint, recent.get(fingerprint));
    }

    public void used(@Nullable Table table) {
        if (table != null && recent.put(table.fingerprint(), table) == null && recent.size() > MAX_RECENT) {
            recent.remove(recent.keySet().iterator().next());
        }
    }
}
