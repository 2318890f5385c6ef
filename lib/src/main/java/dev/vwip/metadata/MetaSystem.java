package dev.vwip.metadata;

import java.util.Set;

/**
 * Computes components of entities, on every tick of a bubble. The bubble waits for it, so it must not block. A plugin
 * lists its systems in {@code META-INF/services/dev.vwip.metadata.MetaSystem}. All methods but {@link #update} are asked
 * once, when the system is registered.
 */
public interface MetaSystem {
    /** Which entities a system is given. */
    enum Scope {
        /** Every entity, on every tick. */
        ALL,
        /** Those that were injected, moved or modified since the last tick. A world at rest then costs nothing. */
        CHANGED
    }

    /**
     * The time of one run of the systems.
     *
     * @param nowNanos the bubble's clock, which has no fixed origin
     * @param elapsedNanos the time since the run before; 0 in the first
     */
    record Tick(long nowNanos, long elapsedNanos) {}

    /** A name that no other system has. */
    String name();

    /** Updates one entity. If it throws, that is reported, and the other entities and systems go on. */
    void update(Entity entity, Tick tick);

    /** The systems that must have finished with every entity before this one starts. */
    default Set<String> runsAfter() {
        return Set.of();
    }

    /** The components that participants may not set. */
    default Set<String> owns() {
        return Set.of();
    }

    /** Whether {@link #update} may be called for several entities at once, on several threads. */
    default boolean parallel() {
        return false;
    }

    /** Which entities it is given. */
    default Scope scope() {
        return Scope.ALL;
    }
}
