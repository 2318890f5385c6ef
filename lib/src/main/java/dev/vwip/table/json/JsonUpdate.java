package dev.vwip.table.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.table.payload.Containers;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.JsonText;
import dev.vwip.table.payload.ScalarCodes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an object of values by name or path asks of one property, element or entry: a new whole, and changes within. */
public final class JsonUpdate {
    private JsonNode whole = MissingNode.getInstance();
    private final ObjectNode within = JsonNodeFactory.instance.objectNode();

    private JsonUpdate() {}

    /** Merges changes into the values of a root or a struct, which may be none, and returns the payload. */
    public static byte[] merge(FieldValues state, JsonNode changes) {
        if (!changes.isObject()) {
            throw JsonText.expected("a JSON object of values by property name", changes);
        }
        Map<String, JsonUpdate> updates = byStep(
                changes,
                key -> key.equals(ArmChooser.HINT) ? new PropertyPath(key, null) : PropertyPath.in(state.layout, key));
        Map<String, FieldLayout> present = new HashMap<>();
        for (FieldLayout field : state.layout.fields) {
            if (state.has(field)) {
                present.put(field.name(), field);
            }
        }
        BitSet chosen = choose(state, present, updates);
        for (int index = chosen.nextSetBit(0); index >= 0; index = chosen.nextSetBit(index + 1)) {
            FieldLayout field = state.layout.fields[index];
            try {
                set(state, field, present.get(field.name()), updates.get(field.name()));
            } catch (BadInputException e) {
                throw field.blame(e);
            }
        }
        for (FieldLayout field : state.layout.fields) {
            state.present[field.index] = chosen.get(field.index);
        }
        return state.toBytes();
    }

    private static Map<String, JsonUpdate> byStep(JsonNode changes, Function<String, PropertyPath> split) {
        Map<String, JsonUpdate> updates = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> change : changes.properties()) {
            PropertyPath path = split.apply(change.getKey());
            JsonUpdate update = updates.computeIfAbsent(path.step(), step -> new JsonUpdate());
            if (path.rest() == null) {
                update.whole = change.getValue();
            } else {
                update.within.set(path.rest(), change.getValue());
            }
        }
        return updates;
    }

    private static BitSet choose(FieldValues state, Map<String, FieldLayout> present, Map<String, JsonUpdate> updates) {
        ArmChooser chooser = new ArmChooser(state);
        present.keySet().stream()
                .filter(name -> !updates.containsKey(name))
                .forEach(name -> chooser.offer(name, false));
        updates.forEach((name, update) -> {
            if (name.equals(ArmChooser.HINT)) {
                chooser.hint(update.whole);
            } else if (update.removes()) {
                chooser.clear(name);
            } else {
                chooser.offer(name, true);
            }
        });
        return chooser.choose();
    }

    /** The namesake is the field itself, or one of another arm whose value moves along. */
    private static void set(
            FieldValues state, FieldLayout field, @Nullable FieldLayout namesake, @Nullable JsonUpdate update) {
        if (update == null && field.equals(namesake)) {
            return;
        }
        byte[] before = field.defaultValue();
        if (namesake != null && (update == null || update.whole.isMissingNode())) {
            before = namesake.equals(field) ? state.get(field) : FromJson.value(field, ToJson.value(state, namesake));
        }
        state.put(
                field,
                update == null || update.removes() ? Objects.requireNonNull(before) : update.apply(field, before));
    }

    private boolean removes() {
        return whole.isNull() && within.isEmpty();
    }

    private byte[] apply(FieldLayout field, byte @Nullable [] before) {
        byte[] base = whole.isMissingNode() ? before : whole.isNull() ? null : FromJson.value(field, whole);
        if (within.isEmpty()) {
            return Objects.requireNonNull(base);
        }
        return switch (field.kind) {
            case STRUCT ->
                merge(
                        base == null ? new FieldValues(field.struct()) : new FieldValues(field.struct()).read(base),
                        within);
            case LIST -> list(field, base == null ? new ArrayList<>() : Containers.elements(field, base));
            case MAP -> map(field, base == null ? Containers.noEntries() : Containers.entries(field, base));
            default -> throw PropertyPath.noParts(field, within.fieldNames().next());
        };
    }

    /** Indexes count the elements as they were, before any is removed. */
    private byte[] list(FieldLayout list, List<byte[]> elements) {
        SortedMap<Integer, JsonUpdate> updates = new TreeMap<>();
        BitSet removed = new BitSet();
        byStep(within, key -> PropertyPath.in(list, key)).forEach((step, update) -> {
            if (step.endsWith(PropertyPath.ONWARDS) && update.removes()) {
                int from = PropertyPath.index(step.substring(0, step.length() - 1));
                removed.set(Math.min(from, elements.size()), elements.size());
            } else if (updates.put(PropertyPath.index(step), update) != null) {
                throw new BadInputException("the index " + PropertyPath.index(step) + " is written in two ways");
            }
        });
        updates.forEach((index, update) -> {
            try {
                update.applyAt(index, list.element(), elements, removed);
            } catch (BadInputException e) {
                throw Containers.blame(index, e);
            }
        });
        return Containers.list(
                list,
                IntStream.range(0, elements.size())
                        .filter(i -> !removed.get(i))
                        .mapToObj(elements::get)
                        .toList());
    }

    private void applyAt(int index, FieldLayout element, List<byte[]> elements, BitSet removed) {
        int size = elements.size();
        if (index > size || (index == size && removes())) {
            throw new BadInputException(
                    "the list has only " + size + (removes() ? "" : "; index " + size + " adds one"));
        } else if (removes()) {
            removed.set(index);
        } else if (index == size) {
            elements.add(apply(element, null));
        } else {
            elements.set(index, apply(element, elements.get(index)));
        }
    }

    private byte[] map(FieldLayout map, SortedMap<byte[], byte[]> entries) {
        byStep(within, key -> PropertyPath.in(map, key)).forEach((step, update) -> {
            byte[] key = ScalarCodes.requireWellFormed(step).getBytes(UTF_8);
            try {
                entries.compute(key, (same, before) -> update.removes() ? null : update.apply(map.element(), before));
            } catch (BadInputException e) {
                throw Containers.blame(key, e);
            }
        });
        return Containers.map(map, entries);
    }
}
