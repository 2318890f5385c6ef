package dev.vwip.capture.decode;

import dev.vwip.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Decoder tables by fingerprint: those that the user gave, and the latest of those that a capture carried. */
public final class TableCache {
    static final int MAX_LEARNED_BYTES = 1 << 20;

    private final Map<UUID, Table> given = new HashMap<>();
    private final Map<UUID, Table> learned = new LinkedHashMap<>(16, 0.75f, true);
    private int learnedBytes;

    public TableCache(List<Table> tables) {
        for (Table table : tables) {
            given.put(table.fingerprint(), table);
        }
    }

    public void learn(byte[] vwt) {
        Table table = Table.fromBytes(vwt);
        if (find(table.fingerprint()) == null) {
            learned.put(table.fingerprint(), table);
            learnedBytes += vwt.length;
        }
        for (Iterator<Table> oldest = learned.values().iterator(); learnedBytes > MAX_LEARNED_BYTES; oldest.remove()) {
            learnedBytes -= oldest.next().toBytes().length;
        }
    }

    @Nullable
    public Table find(UUID fingerprint) {
        return given.getOrDefault(fingerprint, learned.get(fingerprint));
    }

    /** A short name for people: the end of the schema's id, or else the start of its fingerprint. */
    public static String name(Table table) {
        String id = table.schema().id();
        String last = id.substring(id.lastIndexOf('/') + 1);
        return last.isEmpty() ? table.fingerprint().toString().substring(0, 8) : last;
    }

    public List<Table> all() {
        List<Table> all = new ArrayList<>(given.values());
        all.addAll(learned.values());
        return all;
    }
}
