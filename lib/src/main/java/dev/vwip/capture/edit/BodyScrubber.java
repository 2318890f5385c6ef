package dev.vwip.capture.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.vwip.capture.decode.BodyField;
import dev.vwip.capture.decode.FieldVisitor;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Type;
import dev.vwip.table.Table;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Payload;
import dev.vwip.wire.codec.Bytes;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Copies a message's body with stand-ins. Text is replaced unless its field is known to hold a program's own words,
 * and bytes that cannot be looked into are dropped, so a new field is private until it is listed here.
 */
final class BodyScrubber extends FieldVisitor {
    private static final Set<String> VOCABULARY = Set.of("type_name", "dialect", "channel", "identity_type");
    private static final byte[] NO_CHANGE = {0};

    /** What could not be looked into, and how often. */
    final SortedMap<String, Long> unseen = new TreeMap<>();

    private final Pseudonyms pseudonyms;
    private final NameResolver names;
    private final IntUnaryOperator packetIds;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private @Nullable MessageView message;
    private int copied;
    private String group = "";
    private String dialect = "";

    BodyScrubber(Pseudonyms pseudonyms, NameResolver names, IntUnaryOperator packetIds) {
        this.pseudonyms = pseudonyms;
        this.names = names;
        this.packetIds = packetIds;
    }

    byte[] scrubbed(MessageView next) {
        message = next;
        copied = next.start();
        out.reset();
        names.learn(next);
        walk(next);
        out.write(next.bytes(), copied, next.end() - copied);
        return out.toByteArray();
    }

    @Override
    protected void movements(BodyField field, byte[] bytes, int start, int end) {}

    @Override
    protected void open(BodyField field, byte[] bytes, int start) {
        group = field.key;
        dialect = field.payload ? string(bytes, start, start + 4) : dialect;
    }

    @Override
    protected void close(BodyField field, byte[] bytes, int start, int end) {
        group = "";
    }

    @Override
    protected void value(BodyField field, byte[] bytes, int start, int end) {
        MessageView whole = Objects.requireNonNull(message);
        switch (field.kind) {
            case UUID -> {
                UUID id = field.key.equals("type_id") ? uuid(bytes, start) : pseudonyms.id(uuid(bytes, start));
                ByteBuffer next = ByteBuffer.allocate(16);
                put(
                        start,
                        end,
                        next.putLong(id.getMostSignificantBits())
                                .putLong(id.getLeastSignificantBits())
                                .array());
            }
            case STR ->
                put(
                        start,
                        end,
                        Arrays.copyOf(words(field, string(bytes, start, end)).getBytes(UTF_8), field.size));
            case TEXT ->
                putSized(start, end, words(field, text(bytes, start, end)).getBytes(UTF_8));
            case BYTES -> putSized(start, end, data(whole, field, start, end));
            case FIXED_BYTES -> put(start, end, new byte[field.size]);
            case U32 -> {
                if (whole.type() == MessageType.ACKNOWLEDGE || whole.type() == MessageType.AFTER) {
                    put(start, end, littleEndian(packetIds.applyAsInt(Bytes.i32(bytes, start))));
                }
            }
            default -> {}
        }
    }

    /** A {@code name} outside any part is that of an action or an interaction. */
    private String words(BodyField field, String text) {
        if (VOCABULARY.contains(field.key)
                || (field.key.equals("name") && Set.of("body", "program").contains(group))) {
            return text;
        }
        return switch (field.key) {
            case "secret" -> "";
            case "address" -> pseudonyms.host(text);
            case "metadata" -> metadata(text);
            default -> field.key.endsWith("_url") ? pseudonyms.url(text) : pseudonyms.text(text);
        };
    }

    /** The names of components are a program's own words. */
    private String metadata(String text) {
        try {
            if (!text.isEmpty() && Table.parseJson(text) instanceof ObjectNode components) {
                components.properties().forEach(component -> component.setValue(pseudonyms.json(component.getValue())));
                return components.toString();
            }
        } catch (BadInputException e) {
            note("metadata that is not JSON");
        }
        return "";
    }

    private byte[] data(MessageView whole, BodyField field, int start, int end) {
        byte[] data = Arrays.copyOfRange(whole.bytes(), start, end);
        if (whole.type() == MessageType.SCHEMA_TABLE || data.length == 0) {
            return data;
        } else if (field.delta) {
            byte[] delta = names.readState(
                    whole, data, 0, data.length, (table, bytes) -> table.replacedInDelta(bytes, this::property));
            return delta != null ? delta : dropped("a change of state with no table that reads it", NO_CHANGE);
        } else if (!group.equals("payload")) {
            return dropped("the data of " + whole.type(), new byte[data.length]);
        } else if (dialect.equals(Payload.VWIP)) {
            byte[] state = names.readState(
                    whole, data, 0, data.length, (table, bytes) -> table.replaced(bytes, this::property));
            return state != null ? state : dropped("state with no table that reads it", new byte[0]);
        }
        return chat(new Payload(dialect, 0, 0, data));
    }

    private byte[] chat(Payload payload) {
        Optional<String> text = payload.asText();
        if (text.isEmpty()) {
            return dropped(
                    dialect.isEmpty() ? "a payload with no dialect" : "a payload of the dialect " + dialect,
                    new byte[0]);
        }
        byte[] words = pseudonyms.text(text.get()).getBytes(UTF_8);
        if (dialect.equals(Payload.TEXT)) {
            return words;
        }
        int length = text.get().getBytes(UTF_8).length;
        if (payload.data().length > length + (length < 128 ? 2 : 3)) {
            note("the fields after the first of a GPB payload");
        }
        return ByteBuffer.allocate(2 + words.length)
                .put(payload.data()[0])
                .put((byte) words.length)
                .put(words)
                .array();
    }

    private JsonNode property(Type type, JsonNode value) {
        if (type == Type.Plain.BYTES && !value.asText().isEmpty()) {
            note("a property of the type bytes");
            return new TextNode("");
        }
        return pseudonyms.json(value);
    }

    private byte[] dropped(String what, byte[] instead) {
        note(what);
        return instead;
    }

    private void note(String what) {
        unseen.merge(
                unseen.size() < 100 || unseen.containsKey(what) ? what : "a payload of another dialect", 1L, Long::sum);
    }

    private void putSized(int start, int end, byte[] next) {
        put(start - 4, end, littleEndian(next.length));
        out.writeBytes(next);
    }

    private void put(int start, int end, byte[] next) {
        out.write(Objects.requireNonNull(message).bytes(), copied, start - copied);
        out.writeBytes(next);
        copied = end;
    }

    private static byte[] littleEndian(int value) {
        byte[] bytes = new byte[4];
        Bytes.putI32(bytes, 0, value);
        return bytes;
    }
}
