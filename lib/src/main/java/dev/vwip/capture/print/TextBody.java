package dev.vwip.capture.print;

import static dev.vwip.io.text.Plural.counted;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.capture.decode.BodyField;
import dev.vwip.capture.decode.FieldVisitor;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.decode.SecretFields;
import dev.vwip.capture.gpb.GpbReader;
import dev.vwip.io.text.Excerpt;
import dev.vwip.io.text.Printable;
import dev.vwip.table.Table;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Payload;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.Packets;
import dev.vwip.wire.codec.WireField.Kind;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a message's fields for people: names in place of ids, and nothing that is zero or empty. */
final class TextBody extends FieldVisitor {
    private static final int LONGEST_VALUE = 120;
    /** Groups whose fields stand on the line with no braces around them. */
    private static final Set<String> UNBRACED = Set.of("body", "object", "extras", "patch", "payload");

    private static final byte[] NO_ROTATION = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, (byte) 0x80, 0x3f};

    private final Utf8Buffer out;
    private final NameResolver names;
    private final MessageView message;
    private boolean separated;
    private boolean inPayload;
    private boolean named;
    /** In a patch, zero is a change like any other. */
    private boolean inPatch;

    TextBody(Utf8Buffer out, NameResolver names, MessageView message) {
        this.out = out;
        this.names = names;
        this.message = message;
    }

    @Override
    protected void open(BodyField field, byte[] bytes, int start) {
        inPayload = field.payload;
        inPatch |= field.kind == Kind.OPTIONALS;
        if (!UNBRACED.contains(field.key)) {
            (field.element ? space() : key(field.key)).put(field.isList() ? '[' : '{');
            separated = true;
        }
    }

    @Override
    protected void close(BodyField field, byte[] bytes, int start, int end) {
        if (field.payload) {
            inPayload = false;
            payload(string(bytes, start, start + 4), bytes, start + PAYLOAD_DATA_AT, end);
        } else if (!UNBRACED.contains(field.key)) {
            out.put(field.isList() ? ']' : '}');
            separated = false;
        }
    }

    @Override
    protected void value(BodyField field, byte[] bytes, int start, int end) {
        if (inPayload || (isDefault(field, bytes, start, end) && !isAlwaysShown(field))) {
            return;
        }
        switch (field.key) {
            case "object_index" -> object(Bytes.i32(bytes, start));
            case "request_id" -> key("request").put('#').number(u32(bytes, start));
            case "failure_code" -> key("result").put(word(Failure.describe(bytes[start] & 0xff)));
            case "delta" ->
                properties("changes", names.readState(message, bytes, start, end, Table::changes), end - start);
            default -> plain(field, bytes, start, end);
        }
    }

    private boolean isAlwaysShown(BodyField field) {
        return inPatch
                || field.element
                || switch (field.key) {
                    case "location", "center", "failure_code", "object_count", "list_type", "sequence" -> true;
                    default -> false;
                };
    }

    private static boolean isDefault(BodyField field, byte[] bytes, int start, int end) {
        if (field.kind == Kind.STR) {
            return bytes[start] == 0;
        }
        if (field.kind == Kind.QUAT && Arrays.equals(bytes, start, end, NO_ROTATION, 0, NO_ROTATION.length)) {
            return true;
        }
        int at = start;
        while (at < end && bytes[at] == 0) {
            at++;
        }
        return at == end && (field.size > 0 || start == end);
    }

    private void plain(BodyField field, byte[] bytes, int start, int end) {
        if (field.kind == Kind.UUID) {
            id(field.key, bytes, start);
            return;
        }
        Utf8Buffer to = field.element ? space() : key(field.key);
        if (SecretFields.isSecret(message.type(), field)) {
            to.put("***");
            return;
        }
        switch (field.kind) {
            case U8 -> to.number(bytes[start] & 0xff);
            case U32 -> to.number(u32(bytes, start));
            case F32, VEC3, QUAT -> decimals(bytes, start, end);
            case TIME -> to.put(time(Bytes.i64(bytes, start)));
            case STR -> to.put(word(string(bytes, start, end)));
            case TEXT -> to.put(word(text(bytes, start, end)));
            default -> size(end - start);
        }
    }

    private void object(int index) {
        NameResolver.Entity entity = names.entity(message.packet().flow(), index);
        if (entity == null || entity.name().isEmpty()) {
            key("object_index").number(Integer.toUnsignedLong(index));
        } else {
            key("object").put(word(entity.name()));
            named = true;
        }
    }

    /** An id is given in full where it is introduced, and by name where one is known. */
    private void id(String key, byte[] bytes, int start) {
        boolean shownByIndex = named && key.equals("object_id");
        String name = key.endsWith("_id") && !shownByIndex ? names.name(uuid(bytes, start)) : "";
        if (name.isEmpty()) {
            key(key).put(uuid(bytes, start).toString());
        } else {
            key(key.substring(0, key.length() - 3)).put(word(name));
        }
    }

    private void payload(String dialect, byte[] bytes, int start, int end) {
        if (dialect.equals(Payload.VWIP)) {
            properties("state", names.readState(message, bytes, start, end, Table::decode), end - start);
            return;
        }
        GpbReader.Shown gpb =
                dialect.equals(GpbReader.DIALECT) && start < end ? names.readGpb(message, bytes, start, end) : null;
        if (gpb != null && !isChat(gpb)) {
            gpbValue(key("gpb").put(Printable.escape(gpb.type())), gpb.fields());
            return;
        }
        String words = gpb != null
                ? gpb.fields().path("1").asText()
                : dialect.equals(Payload.TEXT) ? text(bytes, start, end) : "\ufffd";
        if (start < end && words.indexOf('\ufffd') < 0) {
            key("text").quoted(Excerpt.of(words, LONGEST_VALUE));
        } else if (start < end || inPatch) {
            key("payload").put(Printable.escape(dialect));
            size(end - start);
        }
    }

    /** Words in field 1, and nothing else. */
    private static boolean isChat(GpbReader.Shown gpb) {
        return gpb.type().isEmpty()
                && gpb.fields().size() == 1
                && gpb.fields().path("1").isTextual();
    }

    private static void gpbValue(Utf8Buffer to, JsonNode value) {
        String between = "";
        if (value.isObject()) {
            to.put('{');
            for (Map.Entry<String, JsonNode> field : value.properties()) {
                gpbValue(to.put(between).put(word(field.getKey())).put('='), field.getValue());
                between = " ";
            }
            to.put('}');
        } else if (value.isArray()) {
            to.put('[');
            for (JsonNode element : value) {
                gpbValue(to.put(between), element);
                between = " ";
            }
            to.put(']');
        } else if (value.isTextual()) {
            to.quoted(Excerpt.of(value.textValue(), LONGEST_VALUE));
        } else {
            to.put(value.asText());
        }
    }

    private void properties(String key, @Nullable JsonNode values, int bytes) {
        key(key);
        if (values == null) {
            size(bytes);
            return;
        }
        out.put('{');
        separated = true;
        for (Map.Entry<String, JsonNode> property : values.properties()) {
            JsonNode value = property.getValue();
            key(word(property.getKey()))
                    .put(
                            value.isTextual()
                                    ? word(value.textValue())
                                    : Printable.escape(Excerpt.of(value.toString(), LONGEST_VALUE)));
        }
        out.put('}');
        separated = false;
    }

    private void decimals(byte[] bytes, int start, int end) {
        for (int at = start; at < end; at += 4) {
            float value = Bytes.f32(bytes, at);
            Utf8Buffer to = at == start ? out : out.put(',');
            if (value == (int) value && Math.abs(value) < 1e7f) {
                to.number((int) value);
            } else {
                to.decimal(value);
            }
        }
    }

    private void size(int bytes) {
        out.put('(').put(counted(bytes, "byte")).put(')');
    }

    private Utf8Buffer key(String key) {
        return space().put(key).put('=');
    }

    private Utf8Buffer space() {
        Utf8Buffer to = separated ? out : out.put(' ');
        separated = false;
        return to;
    }

    private static String time(long millis) {
        return millis >>> 47 == 0
                ? Instant.ofEpochMilli(millis + Packets.EPOCH_MILLIS).toString()
                : Long.toUnsignedString(millis);
    }

    /** Text as it is where that cannot be misread, and otherwise quoted. */
    static String word(String text) {
        boolean bare = !text.isEmpty() && text.length() <= LONGEST_VALUE && !text.equals("null");
        for (int i = 0; bare && i < text.length(); i++) {
            bare = Character.isLetterOrDigit(text.charAt(i)) || "_-.:/@#+".indexOf(text.charAt(i)) >= 0;
        }
        return bare
                ? text
                : new Utf8Buffer().quoted(Excerpt.of(text, LONGEST_VALUE)).toString();
    }
}
