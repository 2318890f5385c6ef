package dev.vwip.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Document;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Type;
import dev.vwip.table.compiler.CodecCompiler;
import dev.vwip.table.delta.DeltaApplier;
import dev.vwip.table.delta.DeltaReader;
import dev.vwip.table.delta.DeltaStep;
import dev.vwip.table.delta.DeltaWriter;
import dev.vwip.table.format.LayoutText;
import dev.vwip.table.format.VwtReader;
import dev.vwip.table.format.VwtWriter;
import dev.vwip.table.json.JsonUpdate;
import dev.vwip.table.json.PropertyPath;
import dev.vwip.table.json.StateJson;
import dev.vwip.table.json.ToJson;
import dev.vwip.table.json.TypedDefaults;
import dev.vwip.table.json.TypedValue;
import dev.vwip.table.json.ValueReplacer;
import dev.vwip.table.payload.BitWriter;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.Layout;
import dev.vwip.table.payload.LayoutCache;
import dev.vwip.table.payload.Projection;
import dev.vwip.table.payload.Spans;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Stream;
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
    private final int format;
    private final byte[] vwt;
    private final UUID fingerprint;
    private final Layout layout;
    private final Field[] fields;
    private final boolean hasOwnerOnly;
    private final boolean hasBubbleWritten;

    private Table(Schema schema) {
        this.schema = schema;
        layout = new LayoutCache(CodecCompiler::specialise).of(schema.root());
        format = VwtWriter.format(schema);
        vwt = VwtWriter.write(schema);
        fingerprint = fingerprint(vwt);

        fields = Arrays.stream(layout.fields).map(Field::new).toArray(Field[]::new);
        List<Property> all = Stream.concat(
                        Stream.of(schema.root()), schema.structs().stream().map(Type.Struct::root))
                .flatMap(group -> group.allProperties().stream())
                .toList();
        hasOwnerOnly = all.stream().anyMatch(property -> property.visibility() == Property.Visibility.OWNER);
        hasBubbleWritten = all.stream().anyMatch(property -> property.writer() == Property.Writer.BUBBLE);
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

    /** The format version of the table, its payloads and its deltas: 1, or 2 where the schema needs it. */
    public int format() {
        return format;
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
        return fields[layout.field(name).index];
    }

    public Field field(int nid) {
        return fields[layout.field(nid).index];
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

    /** The payload of an object keyed by property name or path. A null is the same as no key, and a missing key takes its default. */
    public byte[] encode(JsonNode values) {
        return JsonUpdate.merge(new FieldValues(layout), values);
    }

    /**
     * Merges changes by name, or by a path such as {@code bag.3.count}. A null clears an optional property with its group. Keys of another arm switch arms, and
     * a value whose name the new arm has too moves along. A null at an index or a key removes that element or entry, and the index after the last adds one.
     */
    public byte[] update(byte[] payload, JsonNode changes) {
        return JsonUpdate.merge(read(payload), changes);
    }

    /** Reads JSON text strictly: a repeated key and anything after the value are errors. */
    public static JsonNode parseJson(String text) {
        return JsonText.parse(text);
    }

    /**
     * Reads and checks what a person typed for a property or a path: {@code Crate}, {@code true}, {@code 1,2,3}, {@code
     * #ff8800}, or JSON for a list, a map, a struct or a json value. The word {@code null} is JSON's null, which clears,
     * except for a required string.
     */
    public JsonNode parseValue(String property, String typed) {
        return TypedValue.parse(layout, property, typed);
    }

    /**
     * The value at a name or a path, such as {@code bag.3.count}, in what {@link #decode} gave. It is a missing node where it
     * is absent, and a path that the schema does not have is refused.
     */
    public JsonNode valueAt(JsonNode values, String path) {

        return PropertyPath.get(layout, values, path);
    }

    /** A property's default, as {@link #decode} would give it. */
    public static Optional<JsonNode> defaultOf(Property property) {
        FieldLayout field = new LayoutCache().of(property);
        return Optional.ofNullable(field.defaultValue()).map(value -> ToJson.value(field, value));
    }

    /** The property with a default, which is typed as for {@link #parseValue}. */
    public static Property withDefault(Property property, String typed) {
        return property.withDefaultHex(new TypedDefaults().encode(property.withDefaultHex(""), typed));
    }

    /** Whether some property, at any depth, has {@code visibility="owner"}. */
    public boolean hasOwnerOnly() {
        return hasOwnerOnly;
    }

    /** Whether some property, at any depth, has {@code writer="bubble"}. */
    public boolean hasBubbleWritten() {
        return hasBubbleWritten;
    }

    /** The payload as all but the object's owner may see it: with no {@code visibility="owner"} property, at any depth. */
    public byte[] redact(byte[] payload) {
        return Projection.redact(read(payload));
    }

    /** Whether a payload of this table leaves out the root's {@code visibility="owner"} properties. */
    public boolean isRedacted(byte[] payload) {
        return layout.hasOwnerOnly && read(payload).redacted;
    }

    /**
     * What differs between two payloads, with the new values. With no change it is one zero byte. In format 2 it names only
     * the changed parts of a struct, a list or a map. Both payloads must be whole, or both {@linkplain #isRedacted redacted}.
     */
    public byte[] delta(byte[] from, byte[] to) {
        return DeltaWriter.between(read(from), read(to), format);
    }

    /** Applies a delta to any payload of this table in which its changes leave a valid state. */
    public byte[] apply(byte[] payload, byte[] delta) {
        FieldValues state = read(payload);
        List<DeltaStep> steps = steps(delta);
        try {
            return DeltaApplier.apply(state, steps);
        } catch (BadInputException e) {
            throw new BadInputException("the delta does not apply to this state: " + e.getMessage(), e);
        }
    }

    /** What a delta says, with no payload at hand: new values by name or path, and null for what it clears. */
    public ObjectNode changes(byte[] delta) {
        return StateJson.of(steps(delta));
    }

    /**
     * The payload with its text, ids, bytes, JSON and map keys replaced.
     *
     * @hidden
     */
    public byte[] replaced(byte[] payload, BiFunction<Type, JsonNode, JsonNode> replacement) {
        return new ValueReplacer(replacement).payload(read(payload));
    }

    /**
     * The delta that does to {@linkplain #replaced such payloads} what this one does to the originals.
     *
     * @hidden
     */
    public byte[] replacedInDelta(byte[] delta, BiFunction<Type, JsonNode, JsonNode> replacement) {
        return DeltaWriter.of(new ValueReplacer(replacement).steps(steps(delta)), format);
    }

    private List<DeltaStep> steps(byte[] delta) {
        try {
            return DeltaReader.read(layout, format, delta);
        } catch (BadInputException e) {
            throw new BadInputException("bad delta: " + e.getMessage(), e);
        }
    }

    /**
     * Turns a payload of another version into one of this table, matching properties by nid. Those that this version
     * lacks are dropped, and those that it needs take their defaults. It fails where a value does not fit this version's
     * type, where a semantic differs, or where what remains is not a valid state.
     */
    public byte[] project(Table sender, byte[] payload) {
        FieldValues sent = sender.read(payload);
        try {
            return Projection.project(layout, sent);
        } catch (BadInputException e) {
            throw new BadInputException(
                    "a reader of version " + schema.version() + " cannot read this payload of version "
                            + sender.schema.version() + ": " + e.getMessage(),
                    e);
        }
    }

    /** The bits that each present property takes, its length included. The rest are selectors and padding. */
    public Map<String, Integer> bitsByProperty(byte[] payload) {
        FieldValues state = read(payload);
        Map<String, Integer> bits = new LinkedHashMap<>();
        for (FieldLayout field : layout.inNidOrder) {
            if (state.has(field)) {
                int length = Spans.length(state.slots[field.slot]);
                bits.put(
                        field.name(),
                        field.isFixed() ? field.fixedBits() : 8 * (BitWriter.varintBytes(length) + length));
            }
        }
        return bits;
    }

    /** The same for the properties that a delta sets or edits. */
    public Map<String, Integer> bitsByChange(byte[] delta) {
        Map<String, Integer> bits = new LinkedHashMap<>();
        steps(delta).stream()
                .filter(step -> step.operation != DeltaStep.Operation.CLEAR)
                .sorted(Comparator.comparingInt(step -> step.field.property().nid()))
                .forEach(step -> bits.put(step.field.name(), step.bits));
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
