package dev.vwip.bubble.peer;

import static java.util.Objects.requireNonNull;

import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.world.replica.SharedTables;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The decoder tables that peers have, each kept once. A table takes a slot while its sender stays, and memory while any peer has it. */
public final class SchemaRegistry {
    /** One participant may take this part of the slots, and of the memory. */
    private static final int SHARE = 4;

    /** What a table takes once it is read, for each byte that it travels in and besides. */
    private static final int BYTES_PER_BYTE = 16;

    private static final int BASE_BYTES = 2000;

    private static final class Held {
        final Table table;
        final long bytes;
        int holders;
        int senders;

        Held(Table table) {
            this.table = table;
            this.bytes = BASE_BYTES + (long) BYTES_PER_BYTE * table.toBytes().length;
        }
    }

    private final int maxSchemas;
    private final long maxBytes;
    private final Map<UUID, Held> held = new HashMap<>();
    private final Map<SharedTables, Set<Held>> bySender = new HashMap<>();
    private int slots;
    private long bytes;

    public SchemaRegistry(int maxSchemas, long maxBytes) {
        this.maxSchemas = maxSchemas;
        this.maxBytes = maxBytes;
    }

    /** Takes a table from a peer. A neighbour's takes no slot, and is for that link alone. */
    public void take(SharedTables sender, boolean participant, byte[] encoded) {
        Table table = Table.fromBytes(encoded);
        Held known = held.get(table.fingerprint());
        Held entry = known == null ? new Held(table) : known;
        if (known == null && bytes + entry.bytes > maxBytes) {
            throw Refused.unsupported(Counter.LIMIT_MEMORY, "the bubble has no memory for another schema");
        }
        if (participant) {
            takeSlot(bySender.computeIfAbsent(sender, unused -> new HashSet<>()), entry);
        }
        if (sender.find(table.fingerprint()) == null) {
            sender.add(hold(entry));
        }
    }

    private void takeSlot(Set<Held> sent, Held entry) {
        if (entry.senders == 0) {
            int share = Math.max(1, maxSchemas / SHARE);
            if (slots >= maxSchemas) {
                throw Refused.unsupported(Counter.LIMIT_SCHEMAS, "the bubble holds at most " + maxSchemas + " schemas");
            }
            if (sent.size() >= share) {
                throw Refused.unsupported(Counter.LIMIT_SCHEMAS, "a participant brings at most " + share + " schemas");
            }
            if (!sent.isEmpty()
                    && sent.stream().mapToLong(other -> other.bytes).sum() + entry.bytes > maxBytes / SHARE) {
                throw Refused.unsupported(Counter.LIMIT_MEMORY, "the participant's schemas have used up their memory");
            }
            slots++;
        }
        entry.senders += sent.add(entry) ? 1 : 0;
    }

    /** Notes that one more peer has a table, and returns the one copy. */
    Table hold(Table table) {
        Held known = held.get(table.fingerprint());
        return hold(known == null ? new Held(table) : known);
    }

    private Table hold(Held entry) {
        if (entry.holders++ == 0) {
            held.put(entry.table.fingerprint(), entry);
            bytes += entry.bytes;
        }
        return entry.table;
    }

    public Optional<Table> find(UUID fingerprint) {
        return Optional.ofNullable(held.get(fingerprint)).map(entry -> entry.table);
    }

    /** A plain peer cannot send a table, but may use one that a participant has sent. */
    public @Nullable Table find(SharedTables peer, UUID fingerprint) {
        Held entry = held.get(fingerprint);
        return entry != null && entry.senders > 0 ? entry.table : peer.find(fingerprint);
    }

    /** A peer has gone. Objects keep their own reference to a table. */
    public void release(SharedTables peer) {
        for (Held entry : Objects.requireNonNullElse(bySender.remove(peer), Set.<Held>of())) {
            slots -= --entry.senders == 0 ? 1 : 0;
        }
        for (Table table : peer.all()) {
            Held entry = requireNonNull(held.get(table.fingerprint()));
            if (--entry.holders == 0) {
                held.remove(table.fingerprint());
                bytes -= entry.bytes;
            }
        }
    }
}
