package dev.vwip.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;

/** A whole state as a JSON object, keyed by property name. */
final class StateJson {
    private StateJson() {}

    static ObjectNode of(State state) {
        ObjectNode values = JsonNodeFactory.instance.objectNode();
        for (Field field : state.layout.inNidOrder) {
            if (state.has(field)) {
                values.set(field.name(), state.getJson(field));
            }
        }
        if (state.layout.sharesNames()) {
            SortedSet<Integer> hints = new ArmChooser(state.layout, state.present).neededHints();
            hints.forEach(nid -> values.withArrayProperty(ArmChooser.HINT).add(nid));
        }
        return values;
    }

    /** Merges changes into a state, which may be empty. */
    static void merge(State state, JsonNode changes) {
        if (!changes.isObject()) {
            throw Json.expected("a JSON object of values by property name", changes);
        }
        Map<String, Field> kept = keptByName(state, changes);
        BitSet chosen = chooser(state, kept, changes).choose();
        for (Field field :
                chosen.stream().mapToObj(index -> state.layout.fields[index]).toList()) {
            if (changes.hasNonNull(field.name())) {
                state.setJson(field, changes.get(field.name()));
            } else if (!state.has(field)) {
                state.setJson(field, state.getJson(Objects.requireNonNull(kept.get(field.name()))));
            }
        }
        for (Field field : state.layout.fields) {
            state.present[field.index] = chosen.get(field.index);
        }
    }

    private static Map<String, Field> keptByName(State state, JsonNode changes) {
        Map<String, Field> kept = new HashMap<>();
        for (Field field : state.layout.fields) {
            if (state.has(field) && !changes.has(field.name())) {
                kept.put(field.name(), field);
            }
        }
        return kept;
    }

    private static ArmChooser chooser(State state, Map<String, Field> kept, JsonNode changes) {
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
