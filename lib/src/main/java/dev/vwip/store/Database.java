package dev.vwip.store;

import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** A connection to a store's SQLite file, always inside a transaction. docs/reference/store-format.md describes the format. */
final class Database implements AutoCloseable {
    static final String FILE = "world.db";
    static final int FORMAT = 1;

    /** "vwip" in ASCII. */
    private static final int APPLICATION_ID = 0x76776970;

    private static final int CACHE_KIB = 16 << 10;

    private static final List<String> LAYOUT = List.of(
            "PRAGMA application_id = " + APPLICATION_ID,
            "PRAGMA user_version = " + FORMAT,
            "CREATE TABLE bubble (id BLOB NOT NULL)",
            "CREATE TABLE schemas (fingerprint BLOB PRIMARY KEY, vwt BLOB NOT NULL)",
            "CREATE TABLE objects (id BLOB PRIMARY KEY, body BLOB NOT NULL, user TEXT, leaving_for BLOB)",
            "CREATE TABLE records (user TEXT PRIMARY KEY, json TEXT NOT NULL)",
            "CREATE TABLE bans (user TEXT PRIMARY KEY, reason TEXT NOT NULL, until TEXT)",
            "CREATE TABLE receipts (source_id BLOB, object_id BLOB, changed_at INTEGER NOT NULL, PRIMARY KEY (source_id, object_id))");

    /** Reads the row that a query has come to. */
    interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    private final Path file;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private Database(Path file, SQLiteConfig config) throws SQLException {
        this.file = file;
        config.setGetGeneratedKeys(false);
        connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        connection.setAutoCommit(false);
    }

    /** With a write-ahead log, readers in other processes never hold it up. Each commit is flushed to the disk. */
    static Database forWriting(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);

        config.setCacheSize(-CACHE_KIB);
        Database database = new Database(file, config);
        // Without this, macOS leaves a commit in the drive's cache. The driver's own setting misspells it.
        database.update("PRAGMA fullfsync = ON");
        return database;
    }

    /** All that it reads is of one moment. */
    static Database forReading(Path file) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        return new Database(file, config);
    }

    /** The bubble's id, or null if the file is blank. Throws {@link BadInputException} if it is not ours to read. */
    @Nullable
    UUID bubbleId() throws SQLException {
        if (number("SELECT count(*) FROM sqlite_schema") == 0) {
            return null;
        }
        if (number("PRAGMA application_id") != APPLICATION_ID) {
            throw new BadInputException(file + " is an SQLite database, but not a bubble's");
        }
        int format = number("PRAGMA user_version");
        if (format != FORMAT) {
            throw new BadInputException(file + ": " + unknownFormat(format));
        }
        try (ResultSet row = prepared("SELECT id FROM bubble").executeQuery()) {
            return uuid(row.next() ? row.getBytes(1) : null);
        }
    }

    static String unknownFormat(int format) {
        return "the format is version " + format + ", and this vwip reads version " + FORMAT;
    }

    /** Lays out a blank file. */
    void create(UUID bubbleId) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : LAYOUT) {
                statement.execute(sql);
            }
        }
        update("INSERT INTO bubble VALUES (?)", bubbleId);
    }

    void update(String sql, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = prepared(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i] instanceof UUID id ? bytes(id) : values[i]);
        }
        statement.executeUpdate();
    }

    void query(String sql, RowReader reader) throws SQLException {
        try (ResultSet row = prepared(sql).executeQuery()) {
            while (row.next()) {
                reader.read(row);
            }
        }
    }

    void commit() throws SQLException {
        connection.commit();
    }

    /** Writes a compact copy of one moment into an empty file. */
    void copyTo(Path target) throws SQLException {
        connection.setAutoCommit(true);
        update("VACUUM INTO ?", target.toAbsolutePath().toString());
    }

    private int number(String sql) throws SQLException {
        try (ResultSet row = prepared(sql).executeQuery()) {
            return row.next() ? row.getInt(1) : 0;
        }
    }

    private PreparedStatement prepared(String sql) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        return statement;
    }

    private static byte[] bytes(UUID id) {
        return ByteBuffer.allocate(16)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }

    static UUID uuid(byte @Nullable [] bytes) throws SQLException {
        if (bytes == null || bytes.length != 16) {
            throw damage("an id does not have 16 bytes");
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new UUID(buffer.getLong(), buffer.getLong());
    }

    static SQLException damage(String what) {
        return new SQLException(what, null, SQLiteErrorCode.SQLITE_CORRUPT.code);
    }

    /** A failure in our words. If the fault is in the file's content, this throws {@link BadInputException} instead. */
    static IOException failure(Path file, SQLException cause) {
        // The driver gives SQLite's own words in brackets at the end.
        String words = String.valueOf(cause.getMessage()).replaceFirst("(?s)^\\[SQLITE.*?\\] [^(]*\\((.*)\\)$", "$1");
        SQLiteErrorCode code = SQLiteErrorCode.getErrorCode(cause.getErrorCode() & 0xff);
        if (code == SQLiteErrorCode.SQLITE_CORRUPT || code == SQLiteErrorCode.SQLITE_NOTADB) {
            throw new BadInputException(file + " is damaged, or is not a bubble's store: " + words, cause);
        }
        IOException failure = new FileSystemException(
                file.toString(), null, code == SQLiteErrorCode.SQLITE_FULL ? "the disk is full" : words);
        failure.initCause(cause);
        return failure;
    }

    /** Discards what was not committed. */
    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
