package dev.vwip.world;

import dev.vwip.table.Table;
import dev.vwip.transport.Encoded;
import dev.vwip.transport.Order;
import dev.vwip.transport.Session;
import dev.vwip.wire.Extension;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The decoder tables that both ends of one connection have, whichever of them sent each. */
public final class Tables {
    /** A connection that has carried this many is ended; a fresh one starts from none. */
    static final int MAX_TABLES = 4096;

    private final Map<UUID, Table> tables = new HashMap<>(2);
    private final Session session;

    public Tables(Session session) {
        this.session = session;
    }

    public @Nullable Table find(UUID fingerprint) {
        return tables.get(fingerprint);
    }

    /** Notes a table that the peer sent. */
    public void add(Table table) {
        tables.put(table.fingerprint(), table);
    }

    /** Sends a table ahead of all later messages, unless the peer has it. Only for a peer with the extension. */
    public void supply(@Nullable Table table) {
        if (table != null && tables.putIfAbsent(table.fingerprint(), table) == null) {
            session.send(
                    Encoded.of(new Extension.SchemaTable(table.toBytes())), Session.GENERAL_LANE, Order.FIRST, null);
        }
    }

    public boolean isOverfull() {
        return tables.size() > MAX_TABLES;
    }
}
