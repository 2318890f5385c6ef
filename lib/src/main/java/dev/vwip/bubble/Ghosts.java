package dev.vwip.bubble;

import dev.vwip.world.replica.Replica;
import dev.vwip.world.space.WorldObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Shows neighbours' objects in the world. While an object crosses a border, two neighbours may both tell of it, or
 * neither: a local object prevails, and then the newest report.
 */
final class Ghosts {
    /** How long an object that we handed over stays in view without a word from its new bubble. */
    private static final long AWAIT_NANOS = 3_000_000_000L;

    /** How long a late report cannot bring back an object that has gone. */
    private static final long FLOOR_NANOS = 10_000_000_000L;

    private record Floor(long changedAt, long deadline) {}

    private final Parts bubble;
    private final Map<UUID, Floor> floors = new LinkedHashMap<>();
    private final Map<UUID, Link> shownBy = new HashMap<>();
    private final Map<UUID, Long> awaited = new LinkedHashMap<>();

    Ghosts(Parts bubble) {
        this.bubble = bubble;
    }

    @Nullable
    Link linkOf(UUID id) {
        return shownBy.get(id);
    }

    Replica.Observer observer(Link link) {
        return new Replica.Observer() {
            @Override
            public void changed(Replica.Entry entry, boolean injected, int timeToCompleteMs) {
                bubble.arrivals.stillAtSource(link, entry.id());
                show(link, entry, injected, timeToCompleteMs);
            }

            @Override
            public void moved(Replica.Entry entry) {
                WorldObject<Peer> ghost = shown(link, entry.id());
                if (ghost != null) {
                    bubble.world.move(ghost, entry.pose(), bubble.now);
                }
            }

            @Override
            public void removed(Replica.Entry entry, boolean ejected) {
                if (shown(link, entry.id()) != null) {
                    refresh(entry.id(), ejected);
                }
            }
        };
    }

    private @Nullable WorldObject<Peer> shown(Link link, UUID id) {
        WorldObject<Peer> object = link.equals(shownBy.get(id)) ? bubble.world.find(id) : null;
        return object == null || object.isLocal() ? null : object;
    }

    /** Notes that an object is leaving the world. */
    void removed(WorldObject<Peer> object, boolean ejected) {
        if (!bubble.links.all().isEmpty()) {
            floors.remove(object.id());
            floors.put(
                    object.id(),
                    new Floor(object.snapshot().extras().changedAt() + (ejected ? 1 : 0), bubble.now + FLOOR_NANOS));
        }
    }

    /** A report of this id from before the returned time is out of date. */
    long floor(UUID id) {
        WorldObject<Peer> object = bubble.world.find(id);
        Floor floor = floors.get(id);
        return object != null ? object.snapshot().extras().changedAt() : floor != null ? floor.changedAt() : 0;
    }

    /** Notes that an object has become local. */
    void forget(UUID id) {
        shownBy.remove(id);
        awaited.remove(id);
    }

    /** Turns an object that we handed over into a ghost, under the index that observers know. */
    void keep(WorldObject<Peer> object, Link target) {
        bubble.change(object, object.snapshot(), false, 0);
        Replica.Entry entry = target.replica.find(object.id());
        if (entry == null || !show(target, entry, false, 0)) {
            awaited.put(object.id(), bubble.now + AWAIT_NANOS);
        }
    }

    /** Shows whatever some neighbour has told of an id that is not local, or nothing. */
    void refresh(UUID id) {
        refresh(id, false);
    }

    private void refresh(UUID id, boolean ejected) {
        forget(id);
        WorldObject<Peer> ghost = bubble.world.find(id);
        if (ghost != null && !ghost.isLocal() && (ejected || !showAny(id))) {
            bubble.remove(ghost, ejected);
        }
        if (ghost == null || ejected) {
            showAny(id);
        }
    }

    private boolean showAny(UUID id) {
        boolean shown = false;
        for (Link link : bubble.links.all()) {
            Replica.Entry entry = link.replica.find(id);
            shown |= entry != null && show(link, entry, false, 0);
        }
        return shown;
    }

    private boolean show(Link link, Replica.Entry entry, boolean injected, int timeToCompleteMs) {
        WorldObject<Peer> existing = bubble.world.find(entry.id());
        boolean inOrder = link.equals(shownBy.get(entry.id()));
        if ((existing != null && existing.isLocal())
                || (!inOrder && entry.snapshot().predates(floor(entry.id())))) {
            return false;
        }
        shownBy.put(entry.id(), link);
        awaited.remove(entry.id());
        bubble.place(entry.snapshot(), false, injected, timeToCompleteMs);
        return true;
    }

    boolean isBusy() {
        return !awaited.isEmpty() || !floors.isEmpty();
    }

    void expire() {
        while (!floors.isEmpty() && floors.values().iterator().next().deadline() <= bubble.now) {
            UUID id = floors.keySet().iterator().next();
            floors.remove(id);
            if (bubble.world.find(id) == null) {
                showAny(id);
            }
        }
        awaited.entrySet().stream()
                .filter(entry -> entry.getValue() <= bubble.now)
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::refresh);
    }
}
