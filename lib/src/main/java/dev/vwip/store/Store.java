package dev.vwip.store;

import dev.vwip.bubble.BubbleConfig;
import dev.vwip.bubble.Row;
import dev.vwip.bubble.Storage;
import dev.vwip.io.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.sqlite.SQLiteErrorCode;

/**
 * A data folder, held open for one bubble. Close it after the bubble has stopped.
 *
 * <pre>{@code
 * try (Store store = Store.open(Path.of("world")); Network network = Network.open()) {
 *     Bubble bubble = new Bubble(store.configure(new BubbleConfig()));
 *     network.listen(new InetSocketAddress("127.0.0.1", 1253), bubble);
 *     // ...
 *     bubble.stop().join();
 * }
 * }</pre>
 *
 * <p>Every method throws {@link BadInputException} if what it reads is damaged or of a later format.
 */
public final class Store implements Closeable {
    private final FolderLock lock;
    private final SqliteStorage storage;
    private final UUID bubbleId;

    private Store(FolderLock lock, SqliteStorage storage, UUID bubbleId) {
        this.lock = lock;
        this.storage = storage;
        this.bubbleId = bubbleId;
    }

    /**
     * Opens a folder. A missing or empty one becomes the store of a bubble with a random id.
     *
     * @throws IOException also if another bubble has it open
     */
    public static Store open(Path folder) throws IOException {
        return openOrCreate(folder, UUID.randomUUID());
    }

    /** As {@link #open(Path)}, for a bubble with this id. Throws {@link BadInputException} if the folder is another's. */
    public static Store open(Path folder, UUID bubbleId) throws IOException {
        Store store = openOrCreate(folder, bubbleId);
        if (!store.bubbleId.equals(bubbleId)) {
            store.close();
            throw new BadInputException(
                    folder + " holds the world of bubble " + store.bubbleId + ", not of " + bubbleId);
        }
        return store;
    }

    private static Store openOrCreate(Path folder, UUID fresh) throws IOException {
        FolderLock lock = FolderLock.take(folder);
        SqliteStorage storage = new SqliteStorage(folder.resolve(Database.FILE));
        try {
            return new Store(lock, storage, storage.identify(fresh));
        } catch (IOException | RuntimeException e) {
            try (lock;
                    storage) {
                throw e;
            }
        }
    }

    public UUID bubbleId() {
        return bubbleId;
    }

    /** Gives a bubble this store's id, and makes it keep its world here. The bubble reads the store as it is created. */
    public BubbleConfig configure(BubbleConfig config) {
        return config.id(bubbleId).storage(storage);
    }

    /**
     * For measuring it without a bubble.
     *
     * @hidden
     */
    public Storage storage() {
        return storage;
    }

    /** Writes one moment of a data folder or a backup as JSON Lines. A bubble may be running on the folder. */
    public static void export(Path source, OutputStream out) throws IOException {
        Path file = fileOf(source);
        try (Database database = Database.forReading(file)) {
            ExportWriter lines = new ExportWriter(out, requireWorld(source, database));
            new SqlRows(database).read(lines::write);
            lines.end();
        } catch (SQLException e) {
            throw Database.failure(file, e);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /**
     * Fills a folder that holds no world yet with what {@link #export} wrote: all of it, or nothing.
     *
     * @param name what messages call the input
     * @return how many objects there are
     */
    public static long importInto(Path folder, String name, InputStream in) throws IOException {
        ExportReader lines = new ExportReader(name, in);
        UUID bubbleId = lines.header();
        Path file = folder.resolve(Database.FILE);
        FolderLock lock = FolderLock.take(folder);
        try (lock;
                Database database = Database.forWriting(file)) {
            if (database.bubbleId() != null) {
                throw new FileSystemException(
                        folder.toString(), null, "holds a world already; import into a new folder");
            }
            database.create(bubbleId);
            SqlRows sql = new SqlRows(database);
            long objects = 0;
            for (Row row = lines.next(); row != null; row = lines.next()) {
                sql.put(row);
                objects += row instanceof Row.StoredObject ? 1 : 0;
            }
            database.commit();
            return objects;
        } catch (SQLException e) {
            throw Database.failure(file, e);
        }
    }

    /**
     * Writes one moment of a data folder as an SQLite file, by way of a temporary file. Named {@code world.db} in a folder
     * of its own, that is a store. A bubble may be running on the folder.
     */
    public static void backup(Path source, OutputStream out) throws IOException {
        Path file = fileOf(source);
        Path copy = Files.createTempFile("vwip-backup-", ".db");
        copy.toFile().deleteOnExit();
        try (Database database = Database.forReading(file)) {
            var unused = requireWorld(source, database);
            database.copyTo(copy);
            Files.copy(copy, out);
        } catch (SQLException e) {
            throw Database.failure(e.getErrorCode() == SQLiteErrorCode.SQLITE_FULL.code ? copy : file, e);
        } finally {
            Files.delete(copy);
        }
    }

    /** Whether a path names one of the files that a data folder's store is made of, which nothing else may write. */
    public static boolean isPartOf(Path folder, Path file) throws IOException {
        Path real = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        Path parent = real.getParent();
        return parent != null
                && Files.isDirectory(parent)
                && Files.isDirectory(folder)
                && Files.isSameFile(folder, parent)
                && List.of(Database.FILE, Database.FILE + "-wal", Database.FILE + "-shm", FolderLock.FILE)
                        .contains(String.valueOf(real.getFileName()));
    }

    private static Path fileOf(Path source) throws IOException {
        Path file = Files.isDirectory(source) ? source.resolve(Database.FILE) : source;
        if (!Files.isRegularFile(file)) {
            throw Files.exists(source) ? noWorld(source) : new NoSuchFileException(source.toString());
        }
        return file;
    }

    private static UUID requireWorld(Path source, Database database) throws SQLException, IOException {
        UUID id = database.bubbleId();
        if (id == null) {
            throw noWorld(source);
        }
        return id;
    }

    private static IOException noWorld(Path source) {
        return new FileSystemException(source.toString(), null, "holds no bubble's world");
    }

    /** Waits for what is being written, and lets go of the folder. */
    @Override
    public void close() throws IOException {
        try (lock) {
            storage.close();
        }
    }
}
