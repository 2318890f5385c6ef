package dev.vwip.bubble.journal;

import dev.vwip.bubble.Row;
import dev.vwip.bubble.Storage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Rows of one kind, read from memory and changed through a {@link Journal}. */
public final class JournaledRows<K, R extends Row> {
    private final Journal journal;
    private final Function<R, K> keyOf;
    private final Map<K, R> rows = new LinkedHashMap<>();

    private final ToLongFunction<R> weigher;
    private long weight;

    public JournaledRows(Journal journal, Function<R, K> keyOf) {
        this(journal, keyOf, row -> 1);
    }

    public JournaledRows(Journal journal, Function<R, K> keyOf, ToLongFunction<R> weigher) {
        this.weigher = weigher;
        this.journal = journal;
        this.keyOf = keyOf;
    }

    /** Takes a row that the storage has already. */
    public void restore(R row) {
        rows.put(keyOf.apply(row), row);
        weight += weigher.applyAsLong(row);
    }

    public @Nullable R get(K key) {
        return rows.get(key);
    }

    /** The sum over all rows, which follows an undoing too. */
    public long weight() {
        return weight;
    }

    /** Even an equal row is written, since the earlier one may not be durable yet. */
    public void put(R row) {
        K key = keyOf.apply(row);
        R before = rows.put(key, row);
        weight += weigher.applyAsLong(row) - (before == null ? 0 : weigher.applyAsLong(before));
        journal.change(new Storage.Write(row, false), before == null ? () -> remove(key) : () -> put(before));
    }

    /** Returns whether there was such a row. */
    public boolean remove(K key) {
        R before = rows.remove(key);
        if (before != null) {
            weight -= weigher.applyAsLong(before);
            journal.change(new Storage.Write(before, true), () -> put(before));
        }
        return before != null;
    }
}
