package dev.vwip.world.space;

import static java.util.Objects.requireNonNull;

import dev.vwip.wire.Ids;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectSortedMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A bubble's objects, their owners, and who sees what. {@code P} is whatever stands for a peer. */
public final class World<P> {
    /** Movements are gathered by where they are along x, in strips that repeat after this many. */
    public static final int STRIPS = 8;

    /** A strip's width in awareness radii: wide enough that few viewers see into two. */
    private static final int STRIP_RADII = 8;

    private static final int LEAST_OBSERVERS = 50;

    // A crowd that sets out together is due a look together. Past this many pairs, a tick takes only the overdue.
    private static final int PAIRS_PER_TICK = 100_000;

    /** In a crowd that would need more ticks than this, each takes more pairs. Otherwise the rest would all be overdue at once. */
    private static final int TICKS_FOR_ALL_PAIRS = 50;

    private static final double OVERDUE_SLACKS = 1.25;

    /** One owner's objects. */
    private static final class Holdings<P> {
        final Set<WorldObject<P>> objects = new LinkedHashSet<>(2);
        long bytes;
    }

    /** What an object took when it was last given away, and whose it had been. */
    private record Donation(UUID giverId, long bytes) {}

    private final Map<UUID, Donation> donations = new HashMap<>();
    private final Map<UUID, Long> bytesByGiver = new HashMap<>();
    private final Map<UUID, WorldObject<P>> byId = new HashMap<>();
    private final Int2ObjectSortedMap<WorldObject<P>> inOrder = new Int2ObjectAVLTreeMap<>();
    private final Int2ObjectOpenHashMap<WorldObject<P>> byIndex = new Int2ObjectOpenHashMap<>();
    private final Map<UUID, Holdings<P>> byOwner = new HashMap<>();
    private final Map<UUID, Viewer<P>> participants = new HashMap<>();
    private final List<List<WorldObject<P>>> movedByStrip =
            Stream.<List<WorldObject<P>>>generate(ArrayList::new).limit(STRIPS).toList();
    private final List<WorldObject<P>> unsettled = new ArrayList<>();
    private final Visibility<P> visibility;
    private final float awareness;
    private final float maxAwareness;
    private int lastIndex;
    private long bytes;

    /**
     * An avatar perceives to {@code awareness} unless it asks otherwise, and no object beyond {@code maxAwareness}.
     *
     * @param viewBytes the memory for who sees what. When it is used up, no view grows past an equal share of it
     */
    public World(float awareness, float maxAwareness, long viewBytes, VisibilityListener<P> listener) {
        this.awareness = awareness;
        this.maxAwareness = maxAwareness;
        this.visibility = new Visibility<>(awareness, viewBytes, listener);
    }

    public @Nullable WorldObject<P> find(UUID id) {
        return byId.get(id);
    }

    public @Nullable WorldObject<P> find(int index) {
        return byIndex.get(index);
    }

    /** By rising index. */
    public Collection<WorldObject<P>> objects() {
        return Collections.unmodifiableCollection(inOrder.values());
    }

    /** Up to {@code max} objects that follow an index, at a cost that does not grow with the world. */
    public List<WorldObject<P>> objectsAfter(int index, int max) {
        List<WorldObject<P>> page = new ArrayList<>();
        if (index < Integer.MAX_VALUE) {
            Iterator<WorldObject<P>> rest = inOrder.tailMap(index + 1).values().iterator();
            while (page.size() < max && rest.hasNext()) {
                page.add(rest.next());
            }
        }
        return page;
    }

    /** A participant's objects, ghosts included. */
    public Collection<WorldObject<P>> ownedBy(UUID ownerId) {
        Holdings<P> held = byOwner.get(ownerId);
        return held == null ? Set.of() : Collections.unmodifiableCollection(held.objects);
    }

    /** Every object within so many metres of a point, and some that are further. */
    public List<WorldObject<P>> near(Vec3 point, float metres) {
        List<WorldObject<P>> found = visibility.near(new Pose().set(point, Quat.IDENTITY), metres);
        // What has moved since the last tick is still filed where it was.
        movedByStrip.forEach(found::addAll);
        return found;
    }

    /** The sum of {@link WorldObject#bytes()}. */
    public long bytes() {
        return bytes;
    }

    public long bytesOwnedBy(UUID ownerId) {
        Holdings<P> held = byOwner.get(ownerId);
        return held == null ? 0 : held.bytes;
    }

    /** What the objects took that a participant gave away, of those that are still here and have not been passed on. */
    public long bytesGivenBy(UUID giverId) {
        return bytesByGiver.getOrDefault(giverId, 0L);
    }

    /** Notes that an object has just been given away. */
    public void given(WorldObject<P> object, UUID giverId) {
        forgetGiver(object);
        donations.put(object.id(), new Donation(giverId, object.bytes()));
        bytesByGiver.merge(giverId, (long) object.bytes(), Long::sum);
    }

    private void forgetGiver(WorldObject<P> object) {
        Donation donation = donations.remove(object.id());
        if (donation != null) {
            bytesByGiver.computeIfPresent(
                    donation.giverId(), (id, sum) -> sum == donation.bytes() ? null : sum - donation.bytes());
        }
    }

    /** The viewer in a slot that {@link WorldObject#observers} names. */
    public Viewer<P> viewer(int slot) {
        return visibility.viewer(slot);
    }

    /** How many objects are seen, summed over the viewers. */
    public long pairs() {
        return visibility.pairs();
    }

    /** One more than the highest slot. */
    public int viewerSlots() {
        return visibility.slots();
    }

    /** Adds a participant, and shows it the objects of its own that came here before it. */
    public Viewer<P> addParticipant(P peer, UUID participantId, UUID avatarId) {
        Viewer<P> viewer = visibility.addViewer(peer, participantId, avatarId, false);
        participants.put(participantId, viewer);
        ownedBy(participantId).forEach(object -> look(object, false));
        return viewer;
    }

    /** Has a participant perceive from the centre, as far as any object may. */
    public void showAll(UUID participantId) {
        Viewer<P> viewer = requireNonNull(participants.get(participantId));
        visibility.addSensor(viewer, new Pose(), maxAwareness);
        visibility.lookFrom(viewer, true);
    }

    /** How many of a participant's objects perceive. */
    public int sensorCount(UUID participantId) {
        Viewer<P> viewer = participants.get(participantId);
        return viewer == null ? 0 : viewer.sensors.size();
    }

    /** Adds a neighbouring bubble, which sees the local objects in a sphere. */
    public Viewer<P> addNeighbour(P peer, Vec3 center, float radius) {
        Viewer<P> viewer = visibility.addViewer(peer, Ids.NIL, Ids.NIL, true);
        visibility.addSensor(viewer, new Pose().set(center, Quat.IDENTITY), radius);
        visibility.lookFrom(viewer, true);
        return viewer;
    }

    public void removeViewer(Viewer<P> viewer) {
        if (participants.remove(viewer.ownerId, viewer)) {
            ownedBy(viewer.ownerId).forEach(object -> object.sensor = null);
        }
        visibility.removeViewer(viewer);
    }

    /** Adds an object whose id is not in use. Indexes only rise, so one comes round again after two billion others. */
    public WorldObject<P> add(Snapshot state, boolean local, boolean injected) {
        do {
            lastIndex = lastIndex == Integer.MAX_VALUE ? 1 : lastIndex + 1;
        } while (byIndex.containsKey(lastIndex));
        WorldObject<P> object = new WorldObject<>(lastIndex, state, local);
        byId.put(object.id(), object);
        byIndex.put(lastIndex, object);
        inOrder.put(lastIndex, object);
        own(object);
        look(object, injected);
        return object;
    }

    /**
     * Changes an object. {@code announce} runs when it has its new state and still its old observers; those who
     * then come to see it are told through {@link VisibilityListener}.
     */
    public void change(WorldObject<P> object, Snapshot state, boolean local, Runnable announce) {
        boolean sameOwner = state.ownerId().equals(object.ownerId());
        boolean sameBounds = sameOwner
                && local == object.local
                && state.object().radius() == object.radius()
                && state.extras().awareness() == object.awareness()
                && state.location().equals(object.pose().location());
        if (sameOwner) {
            count(object, WorldObject.bytes(state) - object.bytes());
            object.set(state);
        } else {
            disown(object);
            object.set(state);
            own(object);
        }
        object.local = local;
        announce.run();
        if (!sameBounds) {
            look(object, false);
        }
    }

    public void remove(WorldObject<P> object, boolean ejected) {
        object.removed = true;
        byId.remove(object.id());
        byIndex.remove(object.index());
        inOrder.remove(object.index());
        disown(object);
        forgetGiver(object);
        visibility.remove(object, ejected);
        updateSensor(object, null);
    }

    /** Takes a movement, and returns whether it adds to what observers hear at the next {@link #takeMoved}. */
    public boolean move(WorldObject<P> object, Pose pose, long now) {
        if (object.pose().sameAs(pose)) {
            return false;
        }
        object.setPose(pose);
        if (object.rest == null) {
            object.rest = new RestTimer();
        }
        object.rest.moved(now);
        if (object.moved) {
            return false;
        }
        object.moved = true;
        return movedByStrip
                .get(Math.round(pose.x / (STRIP_RADII * awareness)) & (STRIPS - 1))
                .add(object);
    }

    public boolean hasMoved(int strip) {
        return !movedByStrip.get(strip).isEmpty();
    }

    public boolean hasUnsettled() {
        return !unsettled.isEmpty();
    }

    /**
     * Brings views up to date, and fills a list with what moved in a strip since the last call, by rising index.
     *
     * @param looked gets each mover whose move may have changed who sees what, as soon as the listener has been told
     */
    public void takeMoved(int strip, List<WorldObject<P>> out, Consumer<WorldObject<P>> looked) {
        List<WorldObject<P>> moved = movedByStrip.get(strip);
        out.clear();
        long pairsLeft = Math.max(PAIRS_PER_TICK, pairs() / TICKS_FOR_ALL_PAIRS);
        for (WorldObject<P> object : moved) {
            object.moved = false;
            if (!object.removed) {
                tookStep(object);
                if (visibility.hasStrayed(object, pairsLeft > 0 ? 1 : OVERDUE_SLACKS)) {
                    look(object, false);
                    looked.accept(object);
                    pairsLeft -= object.observerCount();
                }
                out.add(object);
            }
        }
        moved.clear();
        out.sort(Comparator.comparingInt(WorldObject::index));
    }

    private void tookStep(WorldObject<P> object) {
        object.moves++;
        if (!object.unsettled) {
            object.unsettled = true;
            unsettled.add(object);
        }
    }

    /**
     * Hands over movers that have come to rest, and then settles exactly who sees each. It stops once they have had
     * {@code maxObservers} between them, and the rest wait for the next call. A mover counts for at least {@value
     * #LEAST_OBSERVERS}: where each has few, their messages do not share datagrams.
     */
    public void settle(long now, int maxObservers, Consumer<WorldObject<P>> rested, Consumer<WorldObject<P>> looked) {
        int left = maxObservers;
        for (WorldObject<P> object : unsettled) {
            if (left > 0 && !object.removed && requireNonNull(object.rest).restsAt() <= now) {
                left -= Math.max(LEAST_OBSERVERS, object.observerCount());
                object.unsettled = false;
                rested.accept(object);
                look(object, false);
                looked.accept(object);
            }
        }
        unsettled.removeIf(object -> object.removed || !object.unsettled);
    }

    private void look(WorldObject<P> object, boolean injected) {
        Viewer<P> owner = participants.get(object.ownerId());
        visibility.file(object);
        if (!updateSensor(object, owner) && object.sensor != null) {
            visibility.lookFrom(object.sensor.viewer, false);
        }
        visibility.lookAt(object, owner, injected);
    }

    /** Gives an object the sensor that it should have, and returns whether that changed anything. */
    private boolean updateSensor(WorldObject<P> object, @Nullable Viewer<P> owner) {
        boolean avatar = owner != null && owner.avatarId.equals(object.id());
        float radius = owner == null
                ? 0
                : object.awareness() > 0 ? Math.min(object.awareness(), maxAwareness) : avatar ? awareness : 0;
        Sensor<P> old = object.sensor;
        if (old == null ? radius == 0 : old.viewer.equals(owner) && old.radius == radius) {
            return false;
        }
        object.sensor = owner == null || radius == 0 ? null : visibility.addSensor(owner, object.pose(), radius);
        if (old != null) {
            visibility.removeSensor(old);
            visibility.lookFrom(old.viewer, false);
        }
        if (object.sensor != null) {
            visibility.lookFrom(object.sensor.viewer, avatar && old == null);
        }
        return true;
    }

    private void own(WorldObject<P> object) {
        byOwner.computeIfAbsent(object.ownerId(), unused -> new Holdings<>())
                .objects
                .add(object);
        count(object, object.bytes());
    }

    private void disown(WorldObject<P> object) {
        Set<WorldObject<P>> owned = count(object, -object.bytes()).objects;
        owned.remove(object);
        if (owned.isEmpty()) {
            byOwner.remove(object.ownerId());
        }
    }

    private Holdings<P> count(WorldObject<P> object, int moreBytes) {
        Holdings<P> held = requireNonNull(byOwner.get(object.ownerId()));
        held.bytes += moreBytes;
        bytes += moreBytes;
        return held;
    }
}
