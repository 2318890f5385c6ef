package dev.vwip.store;

import dev.vwip.bubble.Row;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.ObjectState;
import dev.vwip.world.Snapshot;
import java.sql.SQLException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows to and from a database's tables. It serves one connection, and is not used again once a write has failed. */
final class SqlRows {
    private final Database database;

    /** The decoder tables that the database is known to have. */
    private final Map<UUID, Table> tables = new HashMap<>();

    SqlRows(Database database) {
        this.database = database;
    }

    void put(Row row) throws SQLException {
        if (row instanceof Row.StoredObject stored) {
            put(stored);
        } else if (row instanceof Row.UserRecord record) {
            database.update("REPLACE INTO records VALUES (?, ?)", record.user(), record.json());
        } else if (row instanceof Row.Ban ban) {
            database.update(
                    "REPLACE INTO bans VALUES (?, ?, ?)",
                    ban.user(),
                    ban.reason(),
                    ban.until() == null ? null : ban.until().toString());
        } else if (row instanceof Row.Receipt receipt) {
            database.update(
                    "REPLACE INTO receipts VALUES (?, ?, ?)",
                    receipt.sourceId(),
                    receipt.objectId(),
                    receipt.changedAt());
        }
    }

    private void put(Row.StoredObject stored) throws SQLException {
        Snapshot state = stored.state();
        Table table = state.table();
        if (table != null && tables.putIfAbsent(table.fingerprint(), table) == null) {
            database.update("INSERT OR IGNORE INTO schemas VALUES (?, ?)", table.fingerprint(), table.toBytes());
        }
        database.update(
                "INSERT INTO objects VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET body = ?2, user = ?3, leaving_for = ?4",
                state.id(),
                new Extension.EntityPerceptionEvent(state.object(), state.extras()).encode(),
                stored.user(),
                stored.leavingFor());
    }

    void delete(Row row) throws SQLException {
        if (row instanceof Row.StoredObject stored) {
            database.update("DELETE FROM objects WHERE id = ?", stored.state().id());
        } else if (row instanceof Row.UserRecord record) {
            database.update("DELETE FROM records WHERE user = ?", record.user());
        } else if (row instanceof Row.Ban ban) {
            database.update("DELETE FROM bans WHERE user = ?", ban.user());
        } else if (row instanceof Row.Receipt receipt) {
            database.update(
                    "DELETE FROM receipts WHERE source_id = ? AND object_id = ?",
                    receipt.sourceId(),
                    receipt.objectId());
        }
    }

    /** Hands over every row, objects in the order in which they came. Returns the decoder tables that none of them has. */
    Set<UUID> read(Consumer<Row> rows) throws SQLException {
        database.query(
                "SELECT fingerprint, vwt FROM schemas",
                row -> tables.put(Database.uuid(row.getBytes(1)), table(row.getBytes(2))));
        Set<UUID> unused = new HashSet<>(tables.keySet());
        database.query("SELECT body, user, leaving_for FROM objects ORDER BY rowid", row -> {
            Snapshot state = state(row.getBytes(1));
            byte[] leavingFor = row.getBytes(3);
            unused.remove(state.object().typeId());
            rows.accept(new Row.StoredObject(
                    state, row.getString(2), leavingFor == null ? null : Database.uuid(leavingFor)));
        });
        database.query(
                "SELECT user, json FROM records ORDER BY user",
                row -> rows.accept(new Row.UserRecord(row.getString(1), row.getString(2))));
        database.query(
                "SELECT user, reason, until FROM bans ORDER BY user",
                row -> rows.accept(new Row.Ban(row.getString(1), row.getString(2), time(row.getString(3)))));
        database.query(
                "SELECT source_id, object_id, changed_at FROM receipts ORDER BY 1, 2",
                row -> rows.accept(new Row.Receipt(
                        Database.uuid(row.getBytes(1)), Database.uuid(row.getBytes(2)), row.getLong(3))));
        return unused;
    }

    void deleteTables(Set<UUID> fingerprints) throws SQLException {
        for (UUID fingerprint : fingerprints) {
            tables.remove(fingerprint);
            database.update("DELETE FROM schemas WHERE fingerprint = ?", fingerprint);
        }
    }

    private Snapshot state(byte[] body) throws SQLException {
        try {
            Extension.EntityPerceptionEvent stored =
                    (Extension.EntityPerceptionEvent) MessageType.ENTITY_PERCEPTION_EVENT.decode(body, 0, body.length);
            ObjectState object = stored.object();
            return new Snapshot(
                    object, stored.extras(), object.payload().hasSchema() ? tables.get(object.typeId()) : null);
        } catch (BadInputException e) {
            throw Database.damage("an object cannot be read: " + e.getMessage());
        }
    }

    private static Table table(byte[] vwt) throws SQLException {
        try {
            return Table.fromBytes(vwt);
        } catch (BadInputException e) {
            throw Database.damage("a decoder table cannot be read: " + e.getMessage());
        }
    }

    private static @Nullable Instant time(@Nullable String text) throws SQLException {
        try {
            return text == null ? null : Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw Database.damage("a ban's end is not a time");
        }
    }
}
