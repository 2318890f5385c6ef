package dev.vwip.bubble.federation;

import static java.util.Objects.requireNonNull;

import dev.vwip.bubble.objects.ObjectChecks;
import dev.vwip.bubble.objects.WorldEditor;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Link;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.table.Table;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shows neighbours' objects in the world. While an object crosses a border, two neighbours may both tell of it, or
 * neither: a local object prevails, and then the newest report.
 */
public final class Ghosts implements WorldEditor.Listener, Chore {
    /** How long an object that we handed over stays in view without a word from its new bubble. */
    private static final long AWAIT_NANOS = 3_000_000_000L;

    /** How long a late report cannot bring back an object that has gone. */
    private static final long FLOOR_NANOS = 10_000_000_000L;

    private record Floor(long changedAt, long deadline) {}

    private final ObjectChecks checks;
    private final World<Peer> world;
    private final WorldEditor editor;
    private final BubbleClock clock;
    private final int maxObjects;

    private final Map<Link, Replica> replicas = new LinkedHashMap<>();
    private final Map<UUID, Floor> floors = new LinkedHashMap<>();
    private final Map<UUID, Link> shownBy = new HashMap<>();
    private final Map<UUID, Long> awaited = new LinkedHashMap<>();

    public Ghosts(World<Peer> world, WorldEditor editor, BubbleClock clock, int maxObjects, ObjectChecks checks) {
        this.checks = checks;
        this.world = world;
        this.editor = editor;
        this.clock = clock;
        this.maxObjects = maxObjects;
    }

    public @Nullable Link linkOf(UUID id) {
        return shownBy.get(id);
    }

    /**
     * Starts to show what a neighbour tells the returned replica.
     *
     * @param reported gets the id of each object that the neighbour tells of as its own
     */
    public Replica follow(Link link, Function<UUID, @Nullable Table> tables, Consumer<UUID> reported) {
        Replica replica = new Replica(tables, Vec3.ZERO, maxObjects, observer(link, reported));
        replicas.put(link, replica);
        return replica;
    }

    public void linkEnded(Link link) {
        requireNonNull(replicas.remove(link)).clear();
    }

    /** How many objects a neighbour has told of. */
    public int count(Link link) {
        Replica replica = replicas.get(link);
        return replica == null ? 0 : replica.entries().size();
    }

    private Replica.Observer observer(Link link, Consumer<UUID> reported) {
        return new Replica.Observer() {
            @Override
            public void entering(Snapshot state) {
                checks.memory(state, world.find(state.id()));
            }

            @Override
            public void changed(Replica.Entry entry, boolean injected, int timeToCompleteMs) {
                if (!entry.snapshot().extras().username().isEmpty()) {
                    link.avatars().add(entry.id());
                }
                reported.accept(entry.id());
                show(link, entry, injected, timeToCompleteMs);
            }

            @Override
            public void moved(Replica.Entry entry) {
                WorldObject<Peer> ghost = shown(link, entry.id());
                if (ghost != null) {
                    world.move(ghost, entry.pose(), clock.now());
                }
            }

            @Override
            public void removed(Replica.Entry entry, boolean ejected) {
                link.avatars().remove(entry.id());
                if (shown(link, entry.id()) != null) {
                    refresh(entry.id(), ejected);
                }
            }
        };
    }

    private @Nullable WorldObject<Peer> shown(Link link, UUID id) {
        WorldObject<Peer> object = link.equals(shownBy.get(id)) ? world.find(id) : null;
        return object == null || object.isLocal() ? null : object;
    }

    @Override
    public void removed(WorldObject<Peer> object, boolean ejected) {
        if (!replicas.isEmpty()) {
            floors.remove(object.id());
            floors.put(
                    object.id(),
                    new Floor(object.snapshot().extras().changedAt() + (ejected ? 1 : 0), clock.now() + FLOOR_NANOS));
        }
    }

    /** A report of this id from before the returned time is out of date. */
    public long floor(UUID id) {
        WorldObject<Peer> object = world.find(id);
        Floor floor = floors.get(id);
        return object != null ? object.snapshot().extras().changedAt() : floor != null ? floor.changedAt() : 0;
    }

    /** Notes that an object has become local. */
    public void forget(UUID id) {
        shownBy.remove(id);
        awaited.remove(id);
    }

    /** Turns an object that we handed over into a ghost, under the index that observers know. */
    void keep(WorldObject<Peer> object, Link target) {
        editor.makeGhost(object);
        Replica.Entry entry = requireNonNull(replicas.get(target)).find(object.id());
        if (entry == null || !show(target, entry, false, 0)) {
            awaited.put(object.id(), clock.now() + AWAIT_NANOS);
        }
    }

    /** Removes a local object; a neighbour's of the same id may then show. */
    public void removeLocal(WorldObject<Peer> object, boolean ejected) {
        editor.remove(object, ejected);
        refresh(object.id(), false);
    }

    /** Shows whatever some neighbour has told of an id that is not local, or nothing. */
    private void refresh(UUID id, boolean ejected) {
        forget(id);
        WorldObject<Peer> ghost = world.find(id);
        if (ghost != null && !ghost.isLocal() && (ejected || !showAny(id))) {
            editor.remove(ghost, ejected);
        }
        if (ghost == null || ejected) {
            showAny(id);
        }
    }

    private boolean showAny(UUID id) {
        boolean shown = false;
        for (Map.Entry<Link, Replica> told : replicas.entrySet()) {
            Replica.Entry entry = told.getValue().find(id);
            shown |= entry != null && show(told.getKey(), entry, false, 0);
        }
        return shown;
    }

    private boolean show(Link link, Replica.Entry entry, boolean injected, int timeToCompleteMs) {
        WorldObject<Peer> existing = world.find(entry.id());
        boolean inOrder = link.equals(shownBy.get(entry.id()));
        if ((existing != null && existing.isLocal())
                || (!inOrder && entry.snapshot().predates(floor(entry.id())))) {
            return false;
        }
        shownBy.put(entry.id(), link);
        awaited.remove(entry.id());
        editor.place(entry.snapshot(), false, injected, timeToCompleteMs);
        return true;
    }

    @Override
    public boolean isBusy() {
        return !awaited.isEmpty() || !floors.isEmpty();
    }

    @Override
    public void run() {
        while (!floors.isEmpty() && floors.values().iterator().next().deadline() <= clock.now()) {
            UUID id = floors.keySet().iterator().next();
            floors.remove(id);
            if (world.find(id) == null) {
                showAny(id);
            }
        }
        awaited.entrySet().stream()
                .filter(entry -> entry.getValue() <= clock.now())
                .map(Map.Entry::getKey)
                .toList()
                .forEach(id -> refresh(id, false));
    }
}
