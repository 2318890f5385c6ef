package dev.vwip.bubble;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Where a bubble keeps what outlives it: a data folder, or a simulation's memory.
 *
 * @hidden
 */
public interface Storage {
    /** A row to keep, or to delete by its key. */
    record Write(Row row, boolean deletes) {}

    /** Hands over every row, one at a time and on any thread, before it returns. It precedes any commit. Throws {@link java.io.UncheckedIOException}. */
    void load(Consumer<Row> rows);

    /**
     * Makes all of the writes or none, without blocking the caller. No two have the same key.
     *
     * @return completes, on any thread, once they would survive a power cut
     */
    CompletableFuture<Void> commit(Collection<Write> writes);
}
