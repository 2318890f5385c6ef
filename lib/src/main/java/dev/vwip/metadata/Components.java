package dev.vwip.metadata;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The Java objects that systems attach to one entity, at most one of each class. They are never sent anywhere: a system
 * publishes one through {@link Metadata}. One thread at a time may use it.
 */
public final class Components {
    private @Nullable Map<Class<?>, Object> byClass;

    /** Creates an empty set of components. */
    public Components() {}

    /** Attaches a component, in place of any other of its class. */
    public void set(Object component) {
        if (byClass == null) {
            byClass = new HashMap<>(4);
        }
        byClass.put(
                component instanceof Enum<?> constant ? constant.getDeclaringClass() : component.getClass(), component);
    }

    /** The component of exactly this class. */
    public <T> Optional<T> get(Class<T> type) {
        return byClass == null ? Optional.empty() : Optional.ofNullable(type.cast(byClass.get(type)));
    }

    /** Detaches the component of this class, if there is one. */
    public void remove(Class<?> type) {
        if (byClass != null) {
            byClass.remove(type);
        }
    }
}
