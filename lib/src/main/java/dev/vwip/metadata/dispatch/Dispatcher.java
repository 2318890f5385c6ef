package dev.vwip.metadata.dispatch;

import dev.vwip.io.BadInputException;
import dev.vwip.metadata.Entity;
import dev.vwip.metadata.MetaSystem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs metadata systems one after another: each after those that it names, and otherwise in the order registered. One
 * thread at a time may use it.
 */
public final class Dispatcher {
    /** The systems behind {@link MetadataView}. Their components are always current, so they count as run first. */
    private static final Set<String> BUILT_IN = Set.of("peers", "entities");

    private final Consumer<Failure> onFailure;
    private final Map<String, RegisteredSystem> registrations = new LinkedHashMap<>();
    private @Nullable List<RegisteredSystem> ordered;
    private MetaSystem.@Nullable Tick last;
    private boolean wantsAll;

    /**
     * That a system threw.
     *
     * @param system its name
     * @param entity the entity that it was given
     * @param cause what it threw
     * @param count how often it has thrown since its last report, this time included
     */
    public record Failure(String system, UUID entity, Throwable cause, long count) {}

    /** Creates a dispatcher that reports a system's first failure at once, and later ones every 10 s at most. */
    public Dispatcher(Consumer<Failure> onFailure) {
        this.onFailure = onFailure;
    }

    /**
     * Adds a system. Those that it runs after may be registered later.
     *
     * @throws BadInputException if its name is taken
     */
    public Dispatcher register(MetaSystem system) {
        RegisteredSystem registration = new RegisteredSystem(system);
        if (BUILT_IN.contains(registration.name)
                || registrations.putIfAbsent(registration.name, registration) != null) {
            throw new BadInputException("there are two metadata systems named '" + registration.name + "'");
        }
        wantsAll |= registration.wantsAll;
        ordered = null;
        return this;
    }

    /**
     * The systems' names in the order that they run. Ask once all are registered, to learn of a fault before a run does.
     *
     * @throws BadInputException if a system runs after an unknown one, or in the end after itself
     */
    public List<String> order() {
        return ordered().stream().map(registration -> registration.name).toList();
    }

    /** Whether no system is registered. */
    public boolean isEmpty() {
        return registrations.isEmpty();
    }

    /** Whether some system wants every entity. If none does, {@code run} does not look at {@code all}. */
    public boolean wantsAll() {
        return wantsAll;
    }

    /** Runs every system on these entities, which all count as changed. */
    public void run(List<? extends Entity> entities, long nowNanos) {
        run(entities, entities, nowNanos);
    }

    /** Runs each system on the list that its {@link MetaSystem#scope} asks for. A list holds an entity at most once. */
    public void run(List<? extends Entity> all, List<? extends Entity> changed, long nowNanos) {
        MetaSystem.Tick tick = new MetaSystem.Tick(nowNanos, last == null ? 0 : nowNanos - last.nowNanos());
        last = tick;
        for (RegisteredSystem registration : ordered()) {
            registration.run(registration.wantsAll ? all : changed, tick);
            registration.dueReport(nowNanos).ifPresent(onFailure);
        }
    }

    private List<RegisteredSystem> ordered() {
        if (ordered == null) {
            List<RegisteredSystem> placed = new ArrayList<>();
            registrations.values().forEach(registration -> place(registration, new ArrayList<>(), placed));
            ordered = placed;
        }
        return ordered;
    }

    private void place(RegisteredSystem registration, List<String> waiting, List<RegisteredSystem> placed) {
        if (placed.contains(registration)) {
            return;
        }
        int first = waiting.indexOf(registration.name);
        waiting.add(registration.name);
        if (first >= 0) {
            throw new BadInputException("metadata systems wait for each other: "
                    + String.join(" runs after ", waiting.subList(first, waiting.size())));
        }
        predecessors(registration).forEach(earlier -> place(earlier, waiting, placed));
        waiting.remove(registration.name);
        placed.add(registration);
    }

    private List<RegisteredSystem> predecessors(RegisteredSystem registration) {
        for (String name : registration.runsAfter) {
            if (!registrations.containsKey(name) && !BUILT_IN.contains(name)) {
                throw new BadInputException("metadata system '" + registration.name + "' runs after '" + name
                        + "', which is not registered; there are peers, entities, "
                        + String.join(", ", registrations.keySet()));
            }
        }
        return registrations.values().stream()
                .filter(other -> registration.runsAfter.contains(other.name))
                .toList();
    }
}
