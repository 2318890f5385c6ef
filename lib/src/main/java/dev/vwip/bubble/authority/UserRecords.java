package dev.vwip.bubble.authority;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.bubble.Row;
import dev.vwip.bubble.journal.Journal;
import dev.vwip.bubble.journal.JournaledRows;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;

/** What the rules keep about each user, as JSON text. */
public final class UserRecords {
    private static final int MAX_RECORD_BYTES = 64 << 10;
    private static final int ENTRY_BYTES = 200;
    private static final String EMPTY = "{}";

    private final JournaledRows<String, Row.UserRecord> rows;
    private final long maxBytes;

    public UserRecords(long maxBytes, Journal journal) {
        this.rows = new JournaledRows<>(journal, Row.UserRecord::user, row -> size(row.json()));
        this.maxBytes = maxBytes;
    }

    public void restore(Row.UserRecord row) {
        rows.restore(row);
    }

    ObjectNode read(String user) {
        return (ObjectNode) Table.parseJson(text(user));
    }

    /** Checks a record, and returns what stores it. */
    Runnable prepare(String user, ObjectNode record) {
        String text = record.toString();
        if (text.getBytes(UTF_8).length > MAX_RECORD_BYTES) {
            throw Refused.unsupported(
                    Counter.LIMIT_PAYLOAD, "a user's record has at most " + MAX_RECORD_BYTES + " bytes");
        }
        var unused = Table.parseJson(text);
        long more = size(text) - size(text(user));
        if (more > 0 && rows.weight() + more > maxBytes) {
            throw Refused.unsupported(Counter.LIMIT_MEMORY, "the bubble's memory for users' records is used up");
        }
        return text.equals(text(user)) ? () -> {} : () -> put(user, text);
    }

    private void put(String user, String text) {
        if (text.equals(EMPTY)) {
            rows.remove(user);
        } else {
            rows.put(new Row.UserRecord(user, text));
        }
    }

    private String text(String user) {
        Row.UserRecord row = rows.get(user);
        return row == null ? EMPTY : row.json();
    }

    private static long size(String text) {
        return text.equals(EMPTY) ? 0 : ENTRY_BYTES + 2L * text.length();
    }
}
