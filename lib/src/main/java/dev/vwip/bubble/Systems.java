package dev.vwip.bubble;

import static java.util.Objects.requireNonNull;

import dev.vwip.metadata.Components;
import dev.vwip.metadata.Dispatcher;
import dev.vwip.metadata.Entity;
import dev.vwip.metadata.MetaSystem;
import dev.vwip.transport.Counter;
import dev.vwip.wire.Patch;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the metadata systems over the local objects, and publishes what they change. */
final class Systems {
    private final Parts bubble;
    private final Dispatcher dispatcher = new Dispatcher(this::report);
    private final Set<WorldObject<Peer>> touched = new LinkedHashSet<>();

    /** Each object as the systems last saw it, with the components that they keep on it. */
    private final Map<WorldObject<Peer>, Seen> seen = new HashMap<>();

    private record Seen(Snapshot state, Entity entity) {}

    Systems(Parts bubble, List<MetaSystem> systems) {
        this.bubble = bubble;
        systems.forEach(dispatcher::register);
        var unused = dispatcher.order();
    }

    void touched(WorldObject<Peer> object) {
        if (!dispatcher.isEmpty()) {
            touched.add(object);
        }
    }

    void forget(WorldObject<Peer> object) {
        touched.remove(object);
        seen.remove(object);
    }

    boolean isBusy() {
        return !touched.isEmpty() || (dispatcher.wantsAll() && !seen.isEmpty());
    }

    void run() {
        if (!isBusy()) {
            return;
        }
        List<WorldObject<Peer>> changed = runnable(touched);
        List<WorldObject<Peer>> all = dispatcher.wantsAll() ? runnable(bubble.world.objects()) : changed;
        changed.forEach(touched::remove);
        dispatcher.run(
                all.stream().map(this::entity).toList(),
                changed.stream().map(this::entity).toList(),
                bubble.now);
        all.forEach(this::publish);
    }

    /** An object that is between two bubbles does not change. */
    private List<WorldObject<Peer>> runnable(Collection<WorldObject<Peer>> objects) {
        return objects.stream()
                .filter(object -> object.isLocal() && !bubble.departures.isFrozen(object))
                .toList();
    }

    private Entity entity(WorldObject<Peer> object) {
        Snapshot state = object.snapshot();
        Seen last = seen.get(object);
        if (last != null && last.state().equals(state)) {
            return last.entity();
        }
        boolean sameMetadata = last != null
                && last.state().extras().metadata().equals(state.extras().metadata());
        Entity entity = state.asEntity(
                last != null && sameMetadata ? last.entity().metadata() : state.metadata(),
                last == null ? new Components() : last.entity().components());
        seen.put(object, new Seen(state, entity));
        return entity;
    }

    private void publish(WorldObject<Peer> object) {
        Entity entity = requireNonNull(seen.get(object)).entity();
        if (entity.metadata().hasChanges()) {
            bubble.modify(
                    object,
                    object.snapshot()
                            .apply(Patch.ofMetadata(
                                    entity.metadata().drainChanges().toString())),
                    0);
            touched.remove(object);
            seen.put(
                    object,
                    new Seen(object.snapshot(), object.snapshot().asEntity(entity.metadata(), entity.components())));
        }
    }

    private void report(Dispatcher.Failure failure) {
        bubble.counters.add(Counter.SYSTEM_FAILURES, failure.count());
        bubble.log("metadata system '" + failure.system() + "' failed on " + failure.entity() + ": " + failure.cause());
    }
}
