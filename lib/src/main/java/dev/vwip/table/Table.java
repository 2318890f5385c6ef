package dev.vwip.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Document;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.table.compiler.CodecCompiler;
import dev.vwip.table.format.LayoutText;
import dev.vwip.table.format.VwtReader;
import dev.vwip.table.format.VwtWriter;
import dev.vwip.table.json.ArmChooser;
import dev.vwip.table.json.StateJson;
import dev.vwip.table.json.ToJson;
import dev.vwip.table.json.TypedValue;
import dev.vwip.table.payload.BitWriter;
import dev.vwip.table.payload.Blobs;
import dev.vwip.table.payload.Delta;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A decoder table: all that is needed to read and write the state payloads of one schema. It is immutable and safe to
 * share between threads. Bad data of any kind is a {@link BadInputException}.
 *
 * <p>The methods here work on JSON and on new arrays. {@link #newState} gives typed access with no allocation.
 */
public final class Table {
    public static final int MAX_PAYLOAD_BYTES = 64 << 10;

    private final Schema schema;
    private final byte[] vwt;
    private final UUID fingerprint;
    private final Layout layout;
    private final Field[] fields;

    private Table(Schema schema) {
        this.schema = schema;
        vwt = VwtWriter.write(schema);
        fingerprint = fingerprint(vwt);
        layout = new Layout(schema.root(), CodecCompiler::specialise);
        fields = Arrays.stream(layout.fields).map(Field::new).toArray(Field[]::new);
    }

    public static Table of(Schema schema) {
        return new Table(schema);
    }

    /** Reads vwipschema XML or a {@code .vwt} table, whichever the file holds. */
    public static Table load(Path xmlOrVwt) throws IOException {
        return parse(xmlOrVwt.toString(), Document.bytes(xmlOrVwt));
    }

    /** Like {@link #load}, for bytes that came from somewhere of that name. */
    public static Table parse(String name, byte[] bytes) {
        Schema parsed = isTable(bytes) ? null : Document.parse(name, bytes).requireSchema();
        try {
            return parsed == null ? fromBytes(bytes) : of(parsed);
        } catch (BadInputException e) {
            throw new BadInputException(name + ": " + e.getMessage(), e);
        }
    }

    /** Whether the bytes start as a {@code .vwt} table does. */
    public static boolean isTable(byte[] bytes) {
        return VwtReader.hasMagic(bytes);
    }

    /** Reads a {@code .vwt} table, which need not be trusted. */
    public static Table fromBytes(byte[] vwt) {
        Table table = new Table(VwtReader.read(vwt));
        if (!Arrays.equals(table.vwt, vwt)) {
            throw new BadInputException("bad decoder table: it is not in normal form");
        }
        return table;
    }

    /** The {@code .vwt} form. Schemas that mean the same give the same bytes. */
    public byte[] toBytes() {
        return vwt.clone();
    }

    public Schema schema() {
        return schema;
    }

    /** Identifies the table; it is an object's {@code type_id} on the wire. */
    public UUID fingerprint() {
        return fingerprint;
    }

    /** The first half of the table's SHA-256, marked as a UUID of version 8. */
    private static UUID fingerprint(byte[] vwt) {
        try {
            ByteBuffer hash =
                    ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(vwt));
            return new UUID((hash.getLong() & ~0xf000L) | 0x8000L, (hash.getLong() & (-1L >>> 2)) | Long.MIN_VALUE);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Refuses the fingerprint that came with some bytes, unless it is this table's. */
    public void requireFingerprint(UUID sent) {
        if (!sent.equals(fingerprint)) {
            throw new BadInputException(
                    "wrong table: the bytes were written with " + sent + ", and this is " + fingerprint);
        }
    }

    public int major() {
        return schema.version().major();
    }

    public int minor() {
        return schema.version().minor();
    }

    /** Each name once, in the order of the nids. */
    public List<String> propertyNames() {
        return List.copyOf(layout.byName.keySet());
    }

    /** The property of that name. Where the arms of a switch share the name, ask by nid. */
    public Field field(String name) {
        List<FieldLayout> named = layout.named(name);
        if (named.size() > 1) {
            throw new BadInputException("several arms have this name, so ask by nid: " + named);
        }
        return fields[named.get(0).index];
    }

    public Field field(int nid) {
        FieldLayout field = layout.byNid.get(nid);
        if (field == null) {
            throw new BadInputException("the schema has no nid " + nid);
        }
        return fields[field.index];
    }

    /** An empty state, to be reused for typed reads and writes. */
    public State newState() {
        return new State(layout);
    }

    /** Refuses a payload that is short, has bytes left over, or has a value out of range. */
    public void check(byte[] payload) {
        read(payload);
    }

    private FieldValues read(byte[] payload) {
        try {
            return new FieldValues(layout).read(payload);
        } catch (BadInputException e) {
            throw new BadInputException("bad payload: " + e.getMessage(), e);
        }
    }

    /** The values by property name. Where those keys would fit two arms of a switch, {@code "$arm"} says which. */
    public ObjectNode decode(byte[] payload) {
        return StateJson.of(read(payload));
    }

    /** The payload of an object keyed by property name. A null is the same as no key. */
    public byte[] encode(JsonNode values) {
        return merge(new FieldValues(layout), values);
    }

    /**
     * Merges changes by name. A null clears an optional property with its group. Keys of another arm switch arms, and
     * a value whose name the new arm has too moves along.
     */
    public byte[] update(byte[] payload, JsonNode changes) {
        return merge(read(payload), changes);
    }

    private static byte[] merge(FieldValues state, JsonNode changes) {
        StateJson.merge(state, changes);
        return state.toBytes();
    }

    /** Reads JSON text strictly: a repeated key and anything after the value are errors. */
    public static JsonNode parseJson(String text) {
        return JsonText.parse(text);
    }

    /**
     * Reads and checks what a person typed for a property: {@code Crate}, {@code true}, {@code 1,2,3}, {@code #ff8800},
     * or JSON for a list or a json value. The word {@code null} is JSON's null, which clears a property, except for a
     * required string.
     */
    public JsonNode parseValue(String property, String typed) {
        if (property.equals(ArmChooser.HINT)) {
            return JsonText.parse(typed.strip().startsWith("[") ? typed : "[" + typed + "]");
        }
        List<FieldLayout> fields = layout.named(property);
        FieldLayout last = fields.get(fields.size() - 1);
        if (typed.strip().equals("null")
                && (last.kind != FieldLayout.Kind.TEXT || last.index >= layout.root.fields().length)) {
            return JsonNodeFactory.instance.nullNode();
        }
        return TypedValue.parseAsAny(fields, typed, new FieldValues(layout));
    }

    /** The properties that differ between two payloads, with their new values. With no change it is one zero byte. */
    public byte[] delta(byte[] from, byte[] to) {
        return Delta.between(read(from), read(to));
    }

    /** Applies a delta to any payload of this table in which its changes leave a valid state. */
    public byte[] apply(byte[] payload, byte[] delta) {
        FieldValues state = read(payload);
        applyTo(state, delta);
        try {
            return state.toBytes();
        } catch (BadInputException e) {
            throw new BadInputException("the delta does not apply to this state: " + e.getMessage(), e);
        }
    }

    /** What a delta says, with no payload at hand: new values by name, and null for each property that it clears. */
    public ObjectNode changes(byte[] delta) {
        FieldValues state = new FieldValues(layout);
        boolean[] named = applyTo(state, delta);
        ObjectNode changes = JsonNodeFactory.instance.objectNode();
        for (FieldLayout field : layout.inNidOrder) {
            if (named[field.index] && !changes.hasNonNull(field.name())) {
                changes.set(field.name(), state.has(field) ? ToJson.value(state, field) : null);
            }
        }
        return changes;
    }

    private static boolean[] applyTo(FieldValues state, byte[] delta) {
        try {
            return Delta.apply(state, delta);
        } catch (BadInputException e) {
            throw new BadInputException("bad delta: " + e.getMessage(), e);
        }
    }

    /**
     * Turns a payload of another version into one of this table, matching properties by nid. Those that this version
     * lacks are dropped. It fails where a type or semantic differs, or what remains is not a valid state.
     */
    public byte[] project(Table sender, byte[] payload) {
        FieldValues sent = sender.read(payload);
        try {
            return project(sent).toBytes();
        } catch (BadInputException e) {
            throw new BadInputException(
                    "a reader of version " + schema.version() + " cannot read this payload of version "
                            + sender.schema.version() + ": " + e.getMessage(),
                    e);
        }
    }

    private FieldValues project(FieldValues sent) {
        FieldValues state = new FieldValues(layout);
        for (FieldLayout theirs : sent.layout.fields) {
            FieldLayout ours = layout.byNid.get(theirs.property().nid());
            if (ours != null && sent.has(theirs)) {
                requireSameMeaning(ours.property(), theirs.property());
                state.copy(ours, sent, theirs);
            }
        }
        return state;
    }

    private static void requireSameMeaning(Property ours, Property theirs) {
        if (!ours.sameType(theirs)) {
            throw new BadInputException(ours + " is " + ours.fullType() + ", but was sent as " + theirs.fullType());
        }
        if (!ours.semantic().equals(theirs.semantic())) {
            throw new BadInputException(
                    ours + " means '" + ours.semantic() + "', but was sent as '" + theirs.semantic() + "'");
        }
    }

    /** The bits that each present property takes, its length included. The rest are selectors and padding. */
    public Map<String, Integer> bitsByProperty(byte[] payload) {
        return bitsByProperty(read(payload));
    }

    /** The same for the properties that a delta sets. */
    public Map<String, Integer> bitsByChange(byte[] delta) {
        FieldValues state = new FieldValues(layout);
        applyTo(state, delta);
        return bitsByProperty(state);
    }

    private Map<String, Integer> bitsByProperty(FieldValues state) {
        Map<String, Integer> bits = new LinkedHashMap<>();
        for (FieldLayout field : layout.inNidOrder) {
            if (state.has(field)) {
                int length = Blobs.length(state.slots[field.slot]);
                bits.put(
                        field.name(),
                        field.isFixed() ? field.fixedBits() : 8 * (BitWriter.varintBytes(length) + length));
            }
        }
        return bits;
    }

    /** The layout with its costs in bits, as the lines that {@code vwip schema show} prints. */
    public List<String> describe() {
        return LayoutText.lines(this, layout);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Table table && fingerprint.equals(table.fingerprint);
    }

    @Override
    public int hashCode() {
        return fingerprint.hashCode();
    }

    @Override
    public String toString() {
        return (schema.id().isEmpty() ? "schema" : schema.id()) + " " + schema.version() + " (" + fingerprint + ")";
    }
}
