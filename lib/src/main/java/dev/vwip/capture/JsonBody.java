package dev.vwip.capture;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.io.Printable;
import dev.vwip.table.Table;
import dev.vwip.wire.Bytes;
import dev.vwip.wire.Payload;
import org.jspecify.annotations.Nullable;

/** Writes a message's {@code body} key, straight from its bytes. */
final class JsonBody extends FieldWalk {
    private static final int PLAIN_NAN = Float.floatToRawIntBits(Float.NaN);

    private final Output out;
    private final @Nullable Directory directory;
    private @Nullable MessageView message;
    /** How much of the next key to leave out: its comma, where it is the first in its object. */
    private int skip;

    private boolean exact;

    /** @param directory null to leave state undecoded */
    JsonBody(Output out, @Nullable Directory directory) {
        this.out = out;
        this.directory = directory;
    }

    /** Returns false if a NaN had bits that JSON cannot give. */
    boolean write(MessageView next) {
        message = next;
        exact = true;
        walk(next);
        return exact;
    }

    @Override
    void open(Slot slot, byte[] bytes, int start) {
        key(slot).put(slot.isList() ? '[' : '{');
        skip = 1;
    }

    @Override
    void close(Slot slot, byte[] bytes, int start, int end) {
        if (slot.payload) {
            meaning(string(bytes, start, start + 4), bytes, start + PAYLOAD_DATA_AT, end);
        }
        out.put(slot.isList() ? ']' : '}');
        skip = 0;
    }

    @Override
    void value(Slot slot, byte[] bytes, int start, int end) {
        key(slot);
        switch (slot.kind) {
            case U32 -> out.number(u32(bytes, start));
            case VEC3, QUAT -> vector(bytes, start, end);
            case F32 -> decimal(Bytes.i32(bytes, start));
            default -> rarer(slot, bytes, start, end);
        }
    }

    private void rarer(Slot slot, byte[] bytes, int start, int end) {
        switch (slot.kind) {
            case U8 -> out.number(bytes[start] & 0xff);
            case TIME -> out.unsigned(Bytes.i64(bytes, start));
            case UUID -> out.put('"').uuid(bytes, start).put('"');
            case STR -> out.quoted(string(bytes, start, end));
            case TEXT -> out.quoted(text(bytes, start, end));
            default -> out.base64(bytes, start, end);
        }
        if (slot.delta && directory != null && message != null) {
            named("changes", directory.readState(message, bytes, start, end, Table::changes));
        }
    }

    private void meaning(String dialect, byte[] bytes, int start, int end) {
        if (dialect.equals(Payload.TEXT)) {
            out.put(",\"text\":").quoted(text(bytes, start, end));
        } else if (dialect.equals(Payload.VWIP) && directory != null && message != null) {
            named("state", directory.readState(message, bytes, start, end, Table::decode));
        }
    }

    private void named(String key, @Nullable JsonNode properties) {
        if (properties != null) {
            out.put(',').quoted(key).put(':').put(Printable.escape(properties.toString()));
        }
    }

    private Output key(Slot slot) {
        out.put(slot.jsonKey, skip, slot.jsonKey.length - skip);
        skip = 0;
        return out;
    }

    private void vector(byte[] bytes, int start, int end) {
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
