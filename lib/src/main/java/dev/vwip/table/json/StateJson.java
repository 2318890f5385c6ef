package dev.vwip.table.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.table.delta.DeltaStep;
import dev.vwip.table.delta.DeltaStep.Operation;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldValues;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;

/** The values of a root or a struct, and the changes of a delta, as a JSON object. */
public final class StateJson {
    private StateJson() {}

    /** Keyed by property name. */
    public static ObjectNode of(FieldValues state) {
        ObjectNode values = JsonNodeFactory.instance.objectNode();
        for (FieldLayout field : state.layout.inNidOrder) {
            if (state.has(field)) {
                values.set(field.name(), ToJson.value(state, field));
            }
        }
        if (state.layout.sharesNames()) {
            SortedSet<Integer> hints = new ArmChooser(state).neededHints();
            hints.forEach(nid -> values.withArrayProperty(ArmChooser.HINT).add(nid));
        }
        return values;
    }

    /** Keyed by path, with null for what is cleared. */
    public static ObjectNode of(List<DeltaStep> steps) {
        ObjectNode changes = JsonNodeFactory.instance.objectNode();
        properties("", steps, changes);
        return changes;
    }

    private static void properties(String prefix, List<DeltaStep> steps, ObjectNode changes) {
        steps.stream()
                .sorted(Comparator.comparingInt(step -> step.field.property().nid()))
                .forEach(step -> add(prefix + step.field.name(), step, changes));
    }

    private static void add(String path, DeltaStep step, ObjectNode changes) {
        if (step.operation == Operation.SET) {
            changes.set(path, ToJson.value(step.field, step.value));
        } else if (step.operation == Operation.CLEAR) {
            changes.putIfAbsent(path, changes.nullNode());
        } else if (step.field.kind == FieldLayout.Kind.STRUCT) {
            properties(path + ".", step.steps, changes);
        } else {
            for (DeltaStep part : step.steps) {
                String name = step.field.kind == FieldLayout.Kind.MAP
                        ? PropertyPath.escape(new String(part.key, UTF_8))
                        : part.index + (part.operation == Operation.CLEAR ? PropertyPath.ONWARDS : "");
                add(path + "." + name, part, changes);
            }
        }
    }
}
