package dev.vwip.capture.print;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.capture.decode.BodyField;
import dev.vwip.capture.decode.FieldVisitor;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.decode.SecretFields;
import dev.vwip.capture.gpb.GpbReader;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Printable;
import dev.vwip.table.Table;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Payload;
import dev.vwip.wire.codec.Bytes;
import java.util.Arrays;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Writes a message's {@code body} key, straight from its bytes. */
public class JsonBody extends FieldVisitor {
    private static final int PLAIN_NAN = Float.floatToRawIntBits(Float.NaN);

    private final Utf8Buffer out;
    private final @Nullable NameResolver names;
    private @Nullable MessageView message;
    /** How much of the next key to leave out: its comma, where it is the first in its object. */
    private int skip;

    private boolean exact;

    /** @param names null to leave state undecoded */
    JsonBody(Utf8Buffer out, @Nullable NameResolver names) {
        this.out = out;
        this.names = names;
    }

    /** The JSON text of one body, with its secrets masked. With a table, its state is decoded. */
    public static String masked(MessageType type, byte[] body, @Nullable Table table) {
        Utf8Buffer text = new Utf8Buffer();
        JsonBody writer = new JsonBody(text, null) {
            @Override
            protected void value(BodyField field, byte[] bytes, int start, int end) {
                if (SecretFields.isSecret(type, field)) {
                    super.key(field).quoted("***");
                } else {
                    super.value(field, bytes, start, end);
                }
            }

            @Override
            @Nullable
            JsonNode state(byte[] bytes, int start, int end, BiFunction<Table, byte[], JsonNode> how) {
                try {
                    return table == null ? null : how.apply(table, Arrays.copyOfRange(bytes, start, end));
                } catch (BadInputException e) {
                    return null;
                }
            }
        };
        writer.skip = 1;
        writer.walk(type, body);
        String whole = text.toString();
        return whole.substring(whole.indexOf(':') + 1);
    }

    /** Null where the state stays undecoded. */
    @Nullable
    JsonNode state(byte[] bytes, int start, int end, BiFunction<Table, byte[], JsonNode> how) {
        return names == null || message == null ? null : names.readState(message, bytes, start, end, how);
    }

    /** Returns false if a NaN had bits that JSON cannot give. */
    boolean write(MessageView next) {
        message = next;
        exact = true;
        if (next.type() == MessageType.MOVEMENT_EVENT) {
            movement(next.layout().body, next.bytes(), next.start());
        } else {
            walk(next);
        }
        return exact;
    }

    /** Writes what a walk would. Most lines are movements, which this spares the walk's calls and branches. */
    private void movement(BodyField body, byte[] bytes, int start) {
        BodyField index = body.parts[0];
        BodyField location = body.parts[1];
        BodyField orientation = body.parts[2];
        int locationAt = start + index.size;
        int orientationAt = locationAt + location.size;
        key(body).put('{').put(index.jsonKey, 1, index.jsonKey.length - 1).number(u32(bytes, start));
        out.put(location.jsonKey);
        vector(bytes, locationAt, orientationAt);
        out.put(orientation.jsonKey);
        vector(bytes, orientationAt, orientationAt + orientation.size);
        out.put('}');
    }

    @Override
    protected void open(BodyField field, byte[] bytes, int start) {
        key(field).put(field.isList() ? '[' : '{');
        skip = 1;
    }

    @Override
    protected void close(BodyField field, byte[] bytes, int start, int end) {
        if (field.payload) {
            meaning(string(bytes, start, start + 4), bytes, start + PAYLOAD_DATA_AT, end);
        }
        out.put(field.isList() ? ']' : '}');
        skip = 0;
    }

    @Override
    protected void value(BodyField field, byte[] bytes, int start, int end) {
        key(field);
        switch (field.kind) {
            case U32 -> out.number(u32(bytes, start));
            case VEC3, QUAT -> vector(bytes, start, end);
            case F32 -> decimal(Bytes.i32(bytes, start));
            default -> rarer(field, bytes, start, end);
        }
    }

    private void rarer(BodyField field, byte[] bytes, int start, int end) {
        switch (field.kind) {
            case U8 -> out.number(bytes[start] & 0xff);
            case TIME -> out.unsigned(Bytes.i64(bytes, start));
            case UUID -> out.put('"').put(uuid(bytes, start).toString()).put('"');
            case STR -> out.quoted(string(bytes, start, end));
            case TEXT -> out.quoted(text(bytes, start, end));
            default -> out.base64(bytes, start, end);
        }
        if (field.delta) {
            named("changes", state(bytes, start, end, Table::changes));
        }
    }

    private void meaning(String dialect, byte[] bytes, int start, int end) {
        if (dialect.equals(Payload.TEXT)) {
            out.put(",\"text\":").quoted(text(bytes, start, end));
        } else if (dialect.equals(Payload.VWIP)) {
            named("state", state(bytes, start, end, Table::decode));
        } else if (dialect.equals(GpbReader.DIALECT) && start < end && names != null && message != null) {
            GpbReader.Shown shown = names.readGpb(message, bytes, start, end);
            if (shown != null && !shown.type().isEmpty()) {
                out.put(",\"message\":").quoted(shown.type());
            }
            named("fields", shown == null ? null : shown.fields());
        }
    }

    private void named(String key, @Nullable JsonNode properties) {
        if (properties != null) {
            out.put(',').quoted(key).put(':').put(Printable.escape(properties.toString()));
        }
    }

    private Utf8Buffer key(BodyField field) {
        out.put(field.jsonKey, skip, field.jsonKey.length - skip);
        skip = 0;
        return out;
    }

    private void vector(byte[] bytes, int start, int end) {
        if (out.decimals(bytes, start, end)) {
            return;
        }
        // JSON has no number for one of them.
        for (int at = start; at < end; at += 4) {
            out.put(at == start ? '[' : ',');
            decimal(Bytes.i32(bytes, at));
        }
        out.put(']');
    }

    private void decimal(int bits) {
        float value = Float.intBitsToFloat(bits);
        if (Float.isFinite(value)) {
            out.decimal(value);
        } else {
            exact &= !Float.isNaN(value) || bits == PLAIN_NAN;
            out.quoted(Float.toString(value));
        }
    }
}
