package dev.vwip.bubble.objects;

import static java.util.Objects.requireNonNull;

import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.metadata.Components;
import dev.vwip.metadata.Entity;
import dev.vwip.metadata.MetaSystem;
import dev.vwip.metadata.dispatch.Dispatcher;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import dev.vwip.wire.Patch;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Runs the metadata systems over the local objects, and publishes what they change. */
public final class SystemRunner implements WorldEditor.MovementListener, Chore {
    private final World<Peer> world;
    private final WorldEditor editor;
    private final Predicate<WorldObject<Peer>> frozen;
    private final BubbleClock clock;
    private final Counters counters;
    private final Consumer<String> log;

    private final Dispatcher dispatcher = new Dispatcher(this::report);
    private final Set<WorldObject<Peer>> touched = new LinkedHashSet<>();

    /** Each object as the systems last saw it, with the components that they keep on it. */
    private final Map<WorldObject<Peer>, Seen> seen = new HashMap<>();

    private record Seen(Snapshot state, Entity entity) {}

    /** {@code frozen} tells the objects that are between two bubbles, and must not change. */
    public SystemRunner(
            World<Peer> world,
            WorldEditor editor,
            Predicate<WorldObject<Peer>> frozen,
            BubbleClock clock,
            Counters counters,
            Consumer<String> log,
            List<MetaSystem> systems) {
        this.world = world;
        this.editor = editor;
        this.frozen = frozen;
        this.clock = clock;
        this.counters = counters;
        this.log = log;

        systems.forEach(dispatcher::register);
        var unused = dispatcher.order();
    }

    @Override
    public void touched(WorldObject<Peer> object) {
        if (dispatcher.isEmpty()) {
            return;
        }
        if (object.isLocal()) {
            touched.add(object);
        } else {
            removed(object, false);
        }
    }

    @Override
    public void removed(WorldObject<Peer> object, boolean ejected) {
        touched.remove(object);
        seen.remove(object);
    }

    @Override
    public boolean isBusy() {
        return !touched.isEmpty() || (dispatcher.wantsAll() && !seen.isEmpty());
    }

    @Override
    public void run() {

        List<WorldObject<Peer>> changed = runnable(touched);
        List<WorldObject<Peer>> all = dispatcher.wantsAll() ? runnable(world.objects()) : changed;
        changed.forEach(touched::remove);
        dispatcher.run(
                all.stream().map(this::entity).toList(),
                changed.stream().map(this::entity).toList(),
                clock.now());
        all.forEach(this::publish);
    }

    private List<WorldObject<Peer>> runnable(Collection<WorldObject<Peer>> objects) {
        return objects.stream()
                .filter(object -> object.isLocal() && !frozen.test(object))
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
            editor.modify(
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
        counters.add(Counter.SYSTEM_FAILURES, failure.count());
        log.accept("metadata system '" + failure.system() + "' failed on " + failure.entity() + ": " + failure.cause());
    }
}
