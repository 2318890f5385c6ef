package dev.vwip.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.bubble.Row;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.BoundedLineReader;
import dev.vwip.io.file.TypedText;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads and checks what {@link ExportWriter} wrote, and a person may have edited. Mistakes are reported by line. */
final class ExportReader {
    private static final byte[] SQLITE = "SQLite format 3".getBytes(UTF_8);

    private final String name;
    private final BoundedLineReader lines;
    private final Map<UUID, Table> tables = new HashMap<>();
    private final Set<Object> keys = new HashSet<>();
    private UUID bubbleId = Ids.NIL;

    private interface Step<T> {
        T read() throws IOException;
    }

    ExportReader(String name, InputStream in) throws IOException {
        this.name = name;
        InputStream bytes = new BufferedInputStream(in);
        bytes.mark(SQLITE.length);
        if (Arrays.equals(bytes.readNBytes(SQLITE.length), SQLITE)) {
            throw new BadInputException(
                    name + " is a backup, not an export; to restore it, copy it into a new folder as " + Database.FILE);
        }
        bytes.reset();
        lines = new BoundedLineReader(TypedText.reader(bytes));
    }

    /** Reads the first line, and returns the bubble's id. */
    UUID header() throws IOException {
        bubbleId = byLine(() -> {
            ExportFields line = line();
            if (line == null || !line.has("vwip_store") || !line.text("kind").equals("bubble")) {
                throw new BadInputException("this is not the start of an export of a bubble's data");
            }
            int format = line.octet("vwip_store");
            if (format != Database.FORMAT) {
                throw new BadInputException(Database.unknownFormat(format));
            }
            UUID id = id(line);
            line.end();
            return id;
        });
        return bubbleId;
    }

    /** The next row, or null after the last. */
    @Nullable
    Row next() throws IOException {
        return byLine(() -> {
                    for (ExportFields line = line(); line != null; line = line()) {
                        String kind = line.text("kind");
                        if (kind.equals("schema")) {
                            schema(line);
                        } else if (!kind.equals("end")) {
                            return Optional.of(row(kind, line));
                        } else if (line() == null) {
                            return Optional.<Row>empty();
                        } else {
                            throw new BadInputException("there is more after the line that ends the export");
                        }
                    }
                    throw new BadInputException("the export is cut short: its last line must be {\"kind\":\"end\"}");
                })
                .orElse(null);
    }

    private <T> T byLine(Step<T> step) throws IOException {
        try {
            return step.read();
        } catch (BadInputException e) {
            throw new BadInputException(name + ":" + lines.number() + ": " + e.getMessage(), e);
        } catch (CharacterCodingException e) {
            throw new BadInputException(name + " is not UTF-8 text, nor UTF-16 with a byte-order mark", e);
        }
    }

    private @Nullable ExportFields line() throws IOException {
        String text = lines.next();
        while (text != null && text.isBlank()) {
            text = lines.next();
        }
        return text == null ? null : new ExportFields(Table.parseJson(text));
    }

    private void schema(ExportFields line) {
        Table table = Table.fromBytes(line.hex("vwt"));
        table.requireFingerprint(line.id("fingerprint"));
        line.end();
        tables.put(table.fingerprint(), table);
    }

    private Row row(String kind, ExportFields line) {
        Row row = switch (kind) {
            case "object" ->
                new Row.StoredObject(
                        state(line),
                        line.has("user") ? line.text("user") : null,
                        line.has("leaving_for") ? line.id("leaving_for") : null);
            case "record" ->
                new Row.UserRecord(line.text("user"), line.object("record").toString());
            case "ban" ->
                new Row.Ban(
                        line.text("user"),
                        line.optional("reason", line::text, ""),
                        line.has("until") ? line.time("until") : null);
            case "receipt" -> new Row.Receipt(line.id("source_id"), line.id("object_id"), line.integer("changed_at"));
            default -> throw new BadInputException("'kind' must be schema, object, record, ban, receipt or end");
        };
        line.end();
        if (!keys.add(row.key())) {
            throw new BadInputException("an earlier line has the same " + kind);
        }
        return row;
    }

    private Snapshot state(ExportFields line) {
        UUID typeId = line.optional("type_id", line::id, Ids.NIL);
        Payload payload = line.has("state") && !line.has("payload")
                ? payload(table(typeId), line.object("state"))
                : line.optional("payload", key -> payload(new ExportFields(line.object(key))), Payload.NONE);
        if (line.has("state")) {
            throw new BadInputException("an object has 'state' or 'payload', not both");
        }
        ObjectState object = new ObjectState(
                id(line),
                0,
                typeId,
                line.optional("parent_id", line::id, Ids.NIL),
                line.optional("name", line::text, ""),
                line.optional("type_name", line::text, ""),
                line.optional("owner_id", line::id, bubbleId),
                line.optional("location", line::vector, Vec3.ZERO),
                line.optional("velocity", line::vector, Vec3.ZERO),
                line.optional("acceleration", line::vector, Vec3.ZERO),
                line.optional("orientation", line::quaternion, Quat.IDENTITY),
                line.optional("angular_velocity", line::quaternion, Quat.ZERO),
                line.optional("angular_acceleration", line::quaternion, Quat.ZERO),
                line.optional("radius", line::size, 0f),
                line.optional("mass", line::number, 0f),
                payload);
        ObjectNode metadata =
                (ObjectNode) line.optional("metadata", line::object, JsonNodeFactory.instance.objectNode());
        Extras extras = new Extras(
                line.optional("content_url", line::text, ""),
                line.optional("awareness", line::size, 0f),
                "",
                metadata.put(Snapshot.PERSISTENT, true).toString(),
                line.optional("changed_at", line::integer, 0L));
        Snapshot state = new Snapshot(object, extras, payload.hasSchema() ? table(typeId) : null);
        state.check();
        var unused = new Extension.EntityPerceptionEvent(object, extras).encode();
        return state;
    }

    private static UUID id(ExportFields line) {
        UUID id = line.id("id");
        if (id.equals(Ids.NIL)) {
            throw new BadInputException("'id' may not be the nil id");
        }
        return id;
    }

    private Table table(UUID fingerprint) {
        Table table = tables.get(fingerprint);
        if (table == null) {
            throw new BadInputException("no earlier line has the schema " + fingerprint + " that 'type_id' names");
        }
        return table;
    }

    static Payload payload(Table table, JsonNode properties) {
        return new Payload(Payload.VWIP, table.major(), table.minor(), table.encode(properties));
    }

    private static Payload payload(ExportFields fields) {
        Payload payload =
                new Payload(fields.text("dialect"), fields.octet("major"), fields.octet("minor"), fields.hex("data"));
        fields.end();
        return payload;
    }
}
