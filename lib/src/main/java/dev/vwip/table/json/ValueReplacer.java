package dev.vwip.table.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.vwip.schema.Type;
import dev.vwip.table.delta.DeltaStep;
import dev.vwip.table.payload.Containers;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldLayout.Kind;
import dev.vwip.table.payload.FieldValues;
import java.net.URI;
import java.util.List;
import java.util.SortedMap;
import java.util.UUID;
import java.util.function.BiFunction;

/** Replaces the text, ids, bytes and JSON of a payload or a delta at any depth, and the keys of its maps. */
public final class ValueReplacer {
    private final BiFunction<Type, JsonNode, JsonNode> replacement;

    /** A key is given as a string. ASCII text that comes back too long for its property is cut. */
    public ValueReplacer(BiFunction<Type, JsonNode, JsonNode> replacement) {
        this.replacement = replacement;
    }

    public byte[] payload(FieldValues values) {
        for (FieldLayout field : values.layout.fields) {
            if (values.has(field)) {
                values.put(field, value(field, values.get(field)));
            }
        }
        return values.toBytes();
    }

    /** Changes the steps in place. */
    public List<DeltaStep> steps(List<DeltaStep> steps) {
        for (DeltaStep step : steps) {
            step.key = key(step.key);
            step.steps = steps(step.steps);
            if (step.operation == DeltaStep.Operation.SET) {
                step.value = value(step.field, step.value);
            }
        }
        return steps;
    }

    private byte[] value(FieldLayout field, byte[] value) {
        return switch (field.kind) {
            case STRUCT -> payload(new FieldValues(field.struct()).read(value));
            case LIST ->
                Containers.list(
                        field,
                        Containers.elements(field, value).stream()
                                .map(element -> value(field.element(), element))
                                .toList());
            case MAP -> {
                SortedMap<byte[], byte[]> entries = Containers.noEntries();
                Containers.entries(field, value)
                        .forEach((key, element) -> entries.put(key(key), value(field.element(), element)));
                yield Containers.map(field, entries);
            }
            case UUID, BYTES, TEXT, URI, JSON -> {
                JsonNode next = replacement.apply(field.type, ToJson.value(field, value));
                boolean cut = (field.kind == Kind.TEXT || field.kind == Kind.URI)
                        && next.asText().length() > field.maxLength;
                yield FromJson.value(field, cut ? new TextNode(next.asText().substring(0, field.maxLength)) : next);
            }
            default -> value;
        };
    }

    private byte[] key(byte[] key) {
        return replacement
                .apply(Type.Plain.STRING, new TextNode(new String(key, UTF_8)))
                .asText()
                .getBytes(UTF_8);
    }
}
