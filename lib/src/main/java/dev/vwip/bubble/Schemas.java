package dev.vwip.bubble;

import static java.util.Objects.requireNonNull;

import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The decoder tables that connected participants have sent, each kept once. */
final class Schemas {
    private record Held(Table table, Set<Member> senders) {}

    private final Parts bubble;
    private final Map<UUID, Held> held = new HashMap<>();
    private final Map<Member, List<UUID>> bySender = new HashMap<>();

    Schemas(Parts bubble) {
        this.bubble = bubble;
    }

    void take(Member sender, byte[] bytes) {
        Table table = Table.fromBytes(bytes);
        int limit = bubble.config.limits.schemas();
        if (held.size() >= limit && !held.containsKey(table.fingerprint())) {
            throw Refused.unsupported(Counter.LIMIT_SCHEMAS, "the bubble holds at most " + limit + " schemas");
        }
        Held entry = held.computeIfAbsent(table.fingerprint(), unused -> new Held(table, new HashSet<>()));
        if (entry.senders().add(sender)) {
            bySender.computeIfAbsent(sender, unused -> new ArrayList<>()).add(table.fingerprint());
        }
        sender.tables.add(entry.table());
        sender.closeIfOverfull();
    }

    /** A plain peer cannot send a table, but may use one that another has. */
    @Nullable
    Table find(Peer peer, UUID fingerprint) {
        Held entry = held.get(fingerprint);
        return entry != null ? entry.table() : peer.tables.find(fingerprint);
    }

    /** Objects keep their own reference to a table. */
    void release(Member sender) {
        for (UUID fingerprint : Objects.requireNonNullElse(bySender.remove(sender), List.<UUID>of())) {
            Set<Member> senders = requireNonNull(held.get(fingerprint)).senders();
            senders.remove(sender);
            if (senders.isEmpty()) {
                held.remove(fingerprint);
            }
        }
    }
}
