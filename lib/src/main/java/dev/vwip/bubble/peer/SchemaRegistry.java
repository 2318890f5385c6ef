package dev.vwip.bubble.peer;

import static java.util.Objects.requireNonNull;

import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The decoder tables that connected participants have sent, each kept once. */
public final class SchemaRegistry {
    /** One participant may take this part of the slots. */
    private static final int SHARE = 4;

    private record Held(Table table, Set<Peer> senders) {}

    private final int maxSchemas;
    private final Map<UUID, Held> held = new HashMap<>();
    private final Map<Peer, Set<UUID>> bySender = new HashMap<>();

    public SchemaRegistry(int maxSchemas) {
        this.maxSchemas = maxSchemas;
    }

    /** Takes a table from a peer. A neighbour's is kept for that link alone. */
    public void take(Peer sender, byte[] bytes) {
        Table table = Table.fromBytes(bytes);
        sender.tables().add(sender instanceof Member ? register(sender, table) : table);
    }

    private Table register(Peer sender, Table table) {
        UUID fingerprint = table.fingerprint();
        Set<UUID> sent = bySender.computeIfAbsent(sender, unused -> new HashSet<>());
        if (!held.containsKey(fingerprint)) {
            int share = Math.max(1, maxSchemas / SHARE);
            if (held.size() >= maxSchemas) {
                throw Refused.unsupported(Counter.LIMIT_SCHEMAS, "the bubble holds at most " + maxSchemas + " schemas");
            }
            if (sent.size() >= share) {
                throw Refused.unsupported(Counter.LIMIT_SCHEMAS, "a participant brings at most " + share + " schemas");
            }
        }
        Held entry = held.computeIfAbsent(fingerprint, unused -> new Held(table, new HashSet<>()));
        entry.senders().add(sender);
        sent.add(fingerprint);
        return entry.table();
    }

    /** Whether a peer has sent more tables than a connection carries. */
    public boolean isOverfull(Peer peer) {
        return peer.tables().isOverfull();
    }

    /** A plain peer cannot send a table, but may use one that another has. */
    public @Nullable Table find(Peer peer, UUID fingerprint) {
        Held entry = held.get(fingerprint);
        return entry != null ? entry.table() : peer.tables().find(fingerprint);
    }

    /** Objects keep their own reference to a table. */
    public void release(Peer sender) {
        for (UUID fingerprint : Objects.requireNonNullElse(bySender.remove(sender), Set.<UUID>of())) {
            Set<Peer> senders = requireNonNull(held.get(fingerprint)).senders();
            senders.remove(sender);
            if (senders.isEmpty()) {
                held.remove(fingerprint);
            }
        }
    }
}
