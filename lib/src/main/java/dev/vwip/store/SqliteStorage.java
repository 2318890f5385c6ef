package dev.vwip.store;

import static java.util.Objects.requireNonNullElse;

import dev.vwip.bubble.Row;
import dev.vwip.bubble.Storage;
import dev.vwip.bubble.Storage.Write;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a bubble's commits, one after another, on a thread of its own. */
final class SqliteStorage implements Storage, Closeable {
    private record Writer(Database database, SqlRows rows) {}

    /** Hands rows on in order, on the store's thread, so that a large world is built while it is still being read. */
    private final class RowRelay implements Consumer<Row> {
        private static final int CHUNK_ROWS = 4096;

        private final Consumer<Row> receiver;
        private List<Row> chunk = new ArrayList<>();
        private CompletableFuture<Void> handed = CompletableFuture.completedFuture(null);

        RowRelay(Consumer<Row> receiver) {
            this.receiver = receiver;
        }

        @Override
        public void accept(Row row) {
            chunk.add(row);
            if (chunk.size() == CHUNK_ROWS) {
                handOn();
            }
        }

        private void handOn() {
            List<Row> full = chunk;
            chunk = new ArrayList<>();
            handed = handed.thenRunAsync(() -> full.forEach(receiver), thread);
        }

        void finish() {
            handOn();
            handed.join();
        }
    }

    private final Path file;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> {
        Thread daemon = new Thread(task, "vwip-store");
        daemon.setDaemon(true);
        return daemon;
    });

    /** Null after a failure, which leaves a connection's transaction and statements in no known state. */
    private @Nullable Writer writer;

    SqliteStorage(Path file) {
        this.file = file;
    }

    /** The id that the file has. A blank one is given {@code fresh}. */
    UUID identify(UUID fresh) throws IOException {
        try {
            Database database = writer().database();
            UUID stored = database.bubbleId();
            if (stored == null) {
                database.create(fresh);
            }
            database.commit();
            return requireNonNullElse(stored, fresh);
        } catch (SQLException e) {
            throw Database.failure(file, e);
        }
    }

    @Override
    public void load(Consumer<Row> rows) {
        try {
            RowRelay relay = new RowRelay(rows);
            Set<UUID> unused = writer().rows().read(relay);
            relay.finish();
            writer().database().commit();
            // On a full disk this fails, and the next start tries again.
            var unusedResult = transact(sql -> sql.deleteTables(unused));
        } catch (SQLException e) {
            throw new UncheckedIOException(Database.failure(file, e));
        }
    }

    @Override
    public CompletableFuture<Void> commit(Collection<Write> writes) {
        return transact(sql -> {
            for (Write write : writes) {
                if (write.deletes()) {
                    sql.delete(write.row());
                } else {
                    sql.put(write.row());
                }
            }
        });
    }

    private interface Transaction {
        void run(SqlRows sql) throws SQLException;
    }

    private CompletableFuture<Void> transact(Transaction transaction) {
        if (thread.isShutdown()) {
            return CompletableFuture.failedFuture(
                    new FileSystemException(file.toString(), null, "the store is closed"));
        }
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        commitOrDisconnect(transaction);
                    } catch (SQLException e) {
                        throw new CompletionException(Database.failure(file, e));
                    }
                },
                thread);
    }

    private void commitOrDisconnect(Transaction transaction) throws SQLException {
        try {
            transaction.run(writer().rows());
            writer().database().commit();
        } catch (SQLException | RuntimeException e) {
            disconnect();
            throw e;
        }
    }

    private Writer writer() throws SQLException {
        if (writer == null) {
            Database database = Database.forWriting(file);
            writer = new Writer(database, new SqlRows(database));
        }
        return writer;
    }

    private void disconnect() throws SQLException {
        Writer last = writer;
        writer = null;
        if (last != null) {
            last.database().close();
        }
    }

    /** Waits for the commits that were asked for. */
    @Override
    public void close() throws IOException {
        thread.shutdown();
        try {
            thread.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
            disconnect();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while the store was closing");
        } catch (SQLException e) {
            throw Database.failure(file, e);
        }
    }
}
