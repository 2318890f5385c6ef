package dev.vwip.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.bubble.Row;
import dev.vwip.table.Table;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/** Writes rows as the JSON Lines that {@link ExportReader} reads. */
final class ExportWriter {
    private final OutputStream out;
    private final Set<UUID> tables = new HashSet<>();

    ExportWriter(OutputStream out, UUID bubbleId) {
        this.out = out;
        print(line("bubble").put("vwip_store", Database.FORMAT).put("id", bubbleId.toString()));
    }

    /** Throws {@link UncheckedIOException}. */
    void write(Row row) {
        if (row instanceof Row.StoredObject stored) {
            write(stored);
        } else if (row instanceof Row.UserRecord record) {
            print(line("record").put("user", record.user()).set("record", Table.parseJson(record.json())));
        } else if (row instanceof Row.Ban ban) {
            print(line("ban")
                    .put("user", ban.user())
                    .put("reason", ban.reason())
                    .put("until", Objects.toString(ban.until(), null)));
        } else if (row instanceof Row.Receipt receipt) {
            print(line("receipt")
                    .put("source_id", receipt.sourceId().toString())
                    .put("object_id", receipt.objectId().toString())
                    .put("changed_at", receipt.changedAt()));
        }
    }

    /** The last line, by which a file that was cut short is known. */
    void end() {
        print(line("end"));
    }

    private void write(Row.StoredObject stored) {
        Snapshot state = stored.state();
        ObjectState object = state.object();
        Table table = state.table();
        if (table != null && tables.add(table.fingerprint())) {
            print(line("schema")
                    .put("fingerprint", table.fingerprint().toString())
                    .put("vwt", HexFormat.of().formatHex(table.toBytes())));
        }
        ObjectNode line = line("object")
                .put("id", object.id().toString())
                .put("name", object.name())
                .put("user", stored.user())
                .put("owner_id", object.ownerId().toString())
                .put("type_id", object.typeId().toString())
                .put("type_name", object.typeName())
                .put("parent_id", object.parentId().toString());
        put(line, "location", object.location());
        put(line, "orientation", object.orientation());
        put(line, "velocity", object.velocity());
        put(line, "acceleration", object.acceleration());
        put(line, "angular_velocity", object.angularVelocity());
        put(line, "angular_acceleration", object.angularAcceleration());
        line.put("radius", object.radius())
                .put("mass", object.mass())
                .put("content_url", state.extras().contentUrl())
                .put("awareness", state.extras().awareness())
                .put("changed_at", state.extras().changedAt())
                .put("leaving_for", Objects.toString(stored.leavingFor(), null));
        putPayload(line, state);
        print(line.set("metadata", state.metadata().toJson()));
    }

    /** As properties, which a person can edit, wherever those give the very same bytes again. */
    private static void putPayload(ObjectNode line, Snapshot state) {
        Payload payload = state.object().payload();
        Table table = state.table();
        ObjectNode properties = state.state();
        if (table != null
                && ExportReader.payload(table, Table.parseJson(properties.toString()))
                        .equals(payload)) {
            line.set("state", properties);
        } else {
            line.putObject("payload")
                    .put("dialect", payload.dialect())
                    .put("major", payload.major())
                    .put("minor", payload.minor())
                    .put("data", HexFormat.of().formatHex(payload.data()));
        }
    }

    private static void put(ObjectNode line, String key, Vec3 v) {
        line.putArray(key).add(v.x()).add(v.y()).add(v.z());
    }

    private static void put(ObjectNode line, String key, Quat q) {
        line.putArray(key).add(q.x()).add(q.y()).add(q.z()).add(q.w());
    }

    private static ObjectNode line(String kind) {
        return JsonNodeFactory.instance.objectNode().put("kind", kind);
    }

    private void print(JsonNode line) {
        try {
            out.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
