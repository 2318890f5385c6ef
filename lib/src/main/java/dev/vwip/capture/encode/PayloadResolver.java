package dev.vwip.capture.encode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.decode.TableCache;
import dev.vwip.capture.gpb.GpbNumbers;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Payload;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the bytes that a line gives by their meaning: {@code text}, {@code state} and {@code changes}. Where a line
 * has both, as a decoded one does, they must agree, so that an edit to one of them is never lost in silence.
 */
public final class PayloadResolver {
    /** Each may hold a whole payload. */
    private static final int MAX_OBJECTS = 1024;

    private final TableCache tables;
    private final Consumer<String> warnings;
    /** By id, and by index. */
    private final Map<Object, UUID> types = new LruMap<>(2 * NameResolver.MAX_OBJECTS);

    private final Map<Object, byte[]> payloads = new LruMap<>(MAX_OBJECTS);
    private boolean warned;
    private boolean warnedOfFields;

    public PayloadResolver(List<Table> tables, Consumer<String> warnings) {
        this.tables = new TableCache(tables);
        this.warnings = warnings;
    }

    void learn(LineValue table) {
        try {
            tables.learn(table.base64());
        } catch (BadInputException e) {
            warnings.accept(table.path() + ": " + e.getMessage());
        }
    }

    static void resolveText(LineValue payload) {
        LineValue text = payload.key("text");
        if (payload.key("state").given() && !payload.key("data").given()) {
            throw payload.key("state").wrong("only an object's payload has a schema");
        }
        if (text.given() && !payload.key("data").given()) {
            setBytes(payload, "data", text.text().getBytes(UTF_8));
            setDialect(payload, Payload.TEXT);
        } else if (text.given() && !new String(payload.key("data").base64(), UTF_8).equals(text.text())) {
            throw disagrees(text, "data");
        }
    }

    /** GPB's fields are only for reading, since they do not tell how each value lay on the wire. */
    void checkFields(LineValue payload) {
        LineValue fields = payload.key("fields");
        if (!fields.given()) {
            return;
        }
        if (!payload.key("data").given()) {
            throw fields.wrong("GPB is not written from its fields; give the bytes as data");
        }
        if (!payload.key("message").given()) {
            JsonNode held = GpbNumbers.read(ByteBuffer.wrap(payload.key("data").base64()));
            if (held == null || !Table.parseJson(held.toString()).equals(PayloadResolver::compare, fields.node())) {
                throw fields.wrong("it disagrees with data; GPB is written from data, so remove fields");
            }
        } else if (!warnedOfFields) {
            warnedOfFields = true;
            warnings.accept(fields.path() + ": GPB's fields by name are ignored, and data is used");
        }
    }

    /** Takes a body that holds an object or a patch. */
    void resolve(LineValue body) {
        boolean whole = body.key("object").given();
        LineValue holder = body.key(whole ? "object" : "patch");
        List<Object> keys = whole
                ? List.of(holder.key("id").uuid(), holder.key("index").u32())
                : List.of(
                        body.key("object_id").given()
                                ? body.key("object_id").uuid()
                                : body.key("object_index").u32());
        UUID type = whole || holder.key("type_id").given()
                ? holder.key("type_id").uuid()
                : types.getOrDefault(keys.get(0), Ids.NIL);
        LineValue payload = holder.key("payload");
        if (payload.key("state").given()) {
            type = resolveState(payload, type);
        }
        if (whole && !type.equals(Ids.NIL)) {
            set(holder).put("type_id", type.toString());
        }
        if (!whole && holder.key("changes").given()) {
            resolveChanges(holder, tables.find(type), keys.get(0));
        }
        remember(keys, type, payload);
    }

    private void remember(List<Object> keys, UUID type, LineValue payload) {
        byte[] data = payload.key("data").base64();
        for (Object key : keys) {
            types.put(key, type);
            if (payload.given() && tables.find(type) != null && data.length <= Table.MAX_PAYLOAD_BYTES) {
                payloads.put(key, data);
            }
        }
    }

    /** Returns the object's type, which the state may have settled. */
    private UUID resolveState(LineValue payload, UUID type) {
        LineValue state = payload.key("state");
        if (payload.key("data").given()) {
            checkState(payload, tables.find(type));
            return type;
        }
        Table table = type.equals(Ids.NIL) ? onlyFitting(state) : tables.find(type);
        if (table == null) {
            throw state.wrong("no table has the fingerprint " + type + "; --schema supplies it");
        }
        setBytes(payload, "data", state.blame(() -> table.encode(state.node())));
        setDialect(payload, Payload.VWIP);
        if (!payload.key("major").given() && !payload.key("minor").given()) {
            set(payload).put("major", table.major()).put("minor", table.minor());
        }
        return table.fingerprint();
    }

    private void checkState(LineValue payload, @Nullable Table table) {
        LineValue state = payload.key("state");
        if (table == null) {
            warnUnchecked(state, "data");
            return;
        }
        byte[] data = payload.key("data").base64();
        JsonNode held = payload.key("data").blame(() -> table.decode(data));
        // What a redacted payload holds can be compared, but not encoded.
        boolean agrees = held.equals(PayloadResolver::compare, state.node())
                || Arrays.equals(state.blame(() -> table.encode(state.node())), state.blame(() -> table.encode(held)));
        if (!agrees) {
            throw disagrees(state, "data");
        }
    }

    private void resolveChanges(LineValue patch, @Nullable Table table, Object object) {
        LineValue changes = patch.key("changes");
        byte[] before = payloads.get(object);
        if (patch.key("delta").given()) {
            checkChanges(patch, table);
        } else if (table == null || before == null) {
            throw changes.wrong("an earlier line must give this object's state; or give the whole of payload.state");
        } else {
            setBytes(patch, "delta", changes.blame(() -> table.delta(before, table.update(before, changes.node()))));
        }
        if (table != null && before != null) {
            follow(object, table, before, patch.key("delta").base64());
        }
    }

    /** A recorded delta may have been refused; then nothing is known of the state that later changes start from. */
    private void follow(Object object, Table table, byte[] before, byte[] delta) {
        try {
            payloads.put(object, table.apply(before, delta));
        } catch (BadInputException e) {
            payloads.remove(object);
        }
    }

    private void checkChanges(LineValue patch, @Nullable Table table) {
        LineValue changes = patch.key("changes");
        if (table == null) {
            warnUnchecked(changes, "delta");
            return;
        }
        byte[] delta = patch.key("delta").base64();
        JsonNode held = Table.parseJson(
                patch.key("delta").blame(() -> table.changes(delta)).toString());
        if (!held.equals(PayloadResolver::compare, changes.node())) {
            throw disagrees(changes, "delta");
        }
    }

    /** Tools that pass JSON along write 1.0 as 1. */
    private static int compare(JsonNode a, JsonNode b) {
        return a.equals(b) || (a.isNumber() && b.isNumber() && a.doubleValue() == b.doubleValue()) ? 0 : 1;
    }

    private Table onlyFitting(LineValue state) {
        List<Table> all = tables.all();
        if (all.size() == 1) {
            return all.get(0);
        }
        List<Table> fitting = new ArrayList<>(all);
        fitting.removeIf(table -> !fits(table, state.node()));
        if (fitting.size() != 1) {
            throw state.wrong(
                    all.isEmpty()
                            ? "properties by name need --schema"
                            : "it fits " + fitting.size()
                                    + " of the schemas; give as type_id the fingerprint of one of "
                                    + (fitting.isEmpty() ? all : fitting));
        }
        return fitting.get(0);
    }

    private static boolean fits(Table table, JsonNode state) {
        try {
            table.encode(state);
            return true;
        } catch (BadInputException e) {
            return false;
        }
    }

    private void warnUnchecked(LineValue meaning, String bytesKey) {
        if (!warned) {
            warnings.accept(meaning.path() + ": with no --schema for it, this is ignored and " + bytesKey + " is used");
        }
        warned = true;
    }

    private static BadInputException disagrees(LineValue meaning, String bytesKey) {
        return meaning.wrong("it disagrees with " + bytesKey + "; keep only the one that you mean");
    }

    private static void setDialect(LineValue payload, String dialect) {
        if (!payload.key("dialect").given()) {
            set(payload).put("dialect", dialect);
        }
    }

    private static void setBytes(LineValue holder, String key, byte[] bytes) {
        set(holder).put(key, Base64.getEncoder().encodeToString(bytes));
    }

    /** Only for a value that is known to have a key. */
    private static ObjectNode set(LineValue holder) {
        return (ObjectNode) holder.node();
    }
}
