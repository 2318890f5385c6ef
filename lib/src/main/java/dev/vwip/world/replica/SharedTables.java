package dev.vwip.world.replica;

import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The decoder tables that both ends of one connection have, whichever of them sent each. */
public final class SharedTables {
    /** A connection carries no more than this many; a fresh one starts from none. */
    private static final int MAX_TABLES = 4096;

    private final Map<UUID, Table> tables = new HashMap<>(2);
    private final Consumer<Message> sendFirst;

    /** {@code sendFirst} sends a message ahead of all later ones. */
    public SharedTables(Consumer<Message> sendFirst) {
        this.sendFirst = sendFirst;
    }

    public @Nullable Table find(UUID fingerprint) {
        return tables.get(fingerprint);
    }

    /** Notes a table that the peer sent. */
    public void add(Table table) {
        tables.put(table.fingerprint(), table);
    }

    /** Sends a table, unless the peer has it. Only for a peer with the extension. */
    public void supply(@Nullable Table table) {
        if (table != null && tables.putIfAbsent(table.fingerprint(), table) == null) {
            sendFirst.accept(new Extension.SchemaTable(table.toBytes()));
        }
    }

    public Collection<Table> all() {
        return tables.values();
    }

    public boolean hasRoomFor(Table table) {
        return tables.size() < MAX_TABLES || tables.containsKey(table.fingerprint());
    }

    public boolean isOverfull() {
        return tables.size() > MAX_TABLES;
    }
}
