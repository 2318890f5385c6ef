package dev.vwip.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One object's map of component name to JSON, which remembers the names that changed. Values are copied on the way in
 * and out. One thread at a time may use it.
 */
public final class Metadata {
    /** The most components of one object. */
    public static final int MAX_COMPONENTS = 64;

    /** The longest name of a component, in characters. */
    public static final int MAX_NAME_LENGTH = 64;

    /** The most bytes that one object's components take as compact JSON in UTF-8. */
    public static final int MAX_BYTES = 16 * 1024;

    /** The deepest nesting of arrays and objects in a value. */
    public static final int MAX_DEPTH = 32;

    private final @Nullable Runnable onFirstChange;

    // Most objects have no components, so they share the empty map and have no set.
    private Map<String, Component> components = Map.of();
    private @Nullable Set<String> changed;

    /** A value, and the bytes that it takes with its name and punctuation. */
    private record Component(JsonNode value, int bytes) {}

    /** Creates empty metadata. */
    public Metadata() {
        this.onFirstChange = null;
    }

    /**
     * Creates empty metadata that calls back upon the first change since a bubble last took its changes. The
     * call comes on the thread that made the change, which for a parallel system is not the bubble's.
     */
    public Metadata(Runnable onFirstChange) {
        this.onFirstChange = onFirstChange;
    }

    /**
     * Stores a component: a JSON tree, or whatever Jackson can write as one. A value equal to the present one is no
     * change, and JSON null removes the component.
     *
     * @throws BadInputException if the name is a built-in one, or the value is not JSON or is past a limit
     */
    public void set(String name, Object value) {
        JsonNode json = JsonValues.toJson(name, value);
        if (differs(name, json)) {
            apply(Map.of(name, json));
        }
    }

    /**
     * Returns a component as the given type, or nothing if there is none of that name.
     *
     * @throws BadInputException if the component does not fit the type
     */
    public <T> Optional<T> get(String name, Class<T> type) {
        Component component = components.get(name);
        return component == null ? Optional.empty() : Optional.of(JsonValues.fromJson(name, component.value(), type));
    }

    /** Removes a component, if it is there. */
    public void remove(String name) {
        set(name, NullNode.getInstance());
    }

    /** Whether there are no components. */
    public boolean isEmpty() {
        return components.isEmpty();
    }

    /** All components by name. */
    public ObjectNode toJson() {
        return copyOf(components.keySet());
    }

    /**
     * Whether anything changed since the last drain.
     *
     * @hidden
     */
    public boolean hasChanges() {
        return changed != null;
    }

    /**
     * Returns the components that changed since the last drain, with JSON null for those that were removed.
     *
     * @hidden
     */
    public ObjectNode drainChanges() {
        ObjectNode changes = copyOf(changed == null ? Set.of() : changed);
        changed = null;
        return changes;
    }

    /**
     * Applies what {@link #drainChanges} or {@link #toJson} gave elsewhere, all of it or none. Whatever differs counts
     * as a change here too.
     *
     * @throws BadInputException if that is no JSON object, or as {@link #set} does
     * @hidden
     */
    public void merge(JsonNode changes) {
        if (!changes.isObject()) {
            throw new BadInputException("metadata must be a JSON object");
        }
        Map<String, JsonNode> differing = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> change : changes.properties()) {
            if (differs(change.getKey(), change.getValue())) {
                differing.put(change.getKey(), change.getValue());
            }
        }
        if (!differing.isEmpty()) {
            apply(differing);
        }
    }

    private boolean differs(String name, JsonNode value) {
        Component present = components.get(name);
        return present == null ? !value.isNull() : !JsonValues.same(present.value(), value);
    }

    private void apply(Map<String, JsonNode> changes) {
        Map<String, Component> next = new LinkedHashMap<>(components);
        changes.forEach(
                (name, value) -> next.compute(name, (key, old) -> value.isNull() ? null : checked(name, value)));
        checkTotals(next);
        components = next.isEmpty() ? Map.of() : next;
        if (changed != null) {
            changed.addAll(changes.keySet());
            return;
        }
        changed = new LinkedHashSet<>(changes.keySet());
        if (onFirstChange != null) {
            onFirstChange.run();
        }
    }

    private static Component checked(String name, JsonNode value) {
        if (name.isEmpty() || name.length() > MAX_NAME_LENGTH) {
            throw new BadInputException(
                    "a component's name has 1 to " + MAX_NAME_LENGTH + " characters, not " + name.length());
        }
        if (MetadataView.BUILT_IN.contains(name)) {
            throw new BadInputException("component '" + name + "' is derived from the object and cannot be set");
        }
        int bytes = JsonValues.bytes(name) + ":,".length() + JsonValues.checkedBytes(name, value);
        return new Component(value.deepCopy(), bytes);
    }

    private static void checkTotals(Map<String, Component> components) {
        if (components.size() > MAX_COMPONENTS) {
            throw new BadInputException("an object has at most " + MAX_COMPONENTS + " metadata components");
        }
        long bytes = 1;
        for (Component component : components.values()) {
            bytes += component.bytes();
        }
        if (bytes > MAX_BYTES) {
            throw new BadInputException("an object's metadata takes at most " + MAX_BYTES + " bytes, not " + bytes);
        }
    }

    private ObjectNode copyOf(Set<String> names) {
        ObjectNode json = JsonNodeFactory.instance.objectNode();
        for (String name : names) {
            Component component = components.get(name);
            json.set(
                    name,
                    component == null ? json.nullNode() : component.value().deepCopy());
        }
        return json;
    }
}
