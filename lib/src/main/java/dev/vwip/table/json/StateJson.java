package dev.vwip.table.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.JsonText;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;

/** A whole state as a JSON object, keyed by property name. */
public final class StateJson {
    private StateJson() {}

    public static ObjectNode of(FieldValues state) {
        ObjectNode values = JsonNodeFactory.instance.objectNode();
        for (FieldLayout field : state.layout.inNidOrder) {
            if (state.has(field)) {
                values.set(field.name(), ToJson.value(state, field));
            }
        }
        if (state.layout.sharesNames()) {
            SortedSet<Integer> hints = new ArmChooser(state.layout, state.present).neededHints();
            hints.forEach(nid -> values.withArrayProperty(ArmChooser.HINT).add(nid));
        }
        return values;
    }

    /** Merges changes into a state, which may be empty. */
    public static void merge(FieldValues state, JsonNode changes) {
        if (!changes.isObject()) {
            throw JsonText.expected("a JSON object of values by property name", changes);
        }
        Map<String, FieldLayout> kept = keptByName(state, changes);
        BitSet chosen = chooser(state, kept, changes).choose();
        for (FieldLayout field :
                chosen.stream().mapToObj(index -> state.layout.fields[index]).toList()) {
            if (changes.hasNonNull(field.name())) {
                FromJson.set(state, field, changes.get(field.name()));
            } else if (!state.has(field)) {
                FromJson.set(state, field, ToJson.value(state, Objects.requireNonNull(kept.get(field.name()))));
            }
        }
        for (FieldLayout field : state.layout.fields) {
            state.present[field.index] = chosen.get(field.index);
        }
    }

    private static Map<String, FieldLayout> keptByName(FieldValues state, JsonNode changes) {
        Map<String, FieldLayout> kept = new HashMap<>();
        for (FieldLayout field : state.layout.fields) {
            if (state.has(field) && !changes.has(field.name())) {
                kept.put(field.name(), field);
            }
        }
        return kept;
    }

    private static ArmChooser chooser(FieldValues state, Map<String, FieldLayout> kept, JsonNode changes) {
        ArmChooser chooser = new ArmChooser(state.layout, state.present);
        kept.keySet().forEach(name -> chooser.offer(name, false));
        for (Map.Entry<String, JsonNode> change : changes.properties()) {
            if (change.getKey().equals(ArmChooser.HINT)) {
                chooser.hint(change.getValue());
            } else if (change.getValue().isNull()) {
                state.layout.named(change.getKey());
            } else {
                chooser.offer(change.getKey(), true);
            }
        }
        return chooser;
    }
}
