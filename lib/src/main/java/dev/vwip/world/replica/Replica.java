package dev.vwip.world.replica;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one bubble has told us of its objects. Our own bubble sends each object's events in order; other 0.5 bubbles
 * do not, so an event from an older packet than the last is dropped.
 */
public final class Replica {
    private static final int REMEMBERED_DEPARTURES = 1024;

    /** Told of every change. */
    public interface Observer {
        /** An entry is new or changed. */
        void changed(Entry entry, boolean injected, int timeToCompleteMs);

        /** Called before a new object is entered; it may throw to keep it out. */
        default void entering(Snapshot state) {}

        void moved(Entry entry);

        void removed(Entry entry, boolean ejected);
    }

    /** One object, in the reader's coordinates. It is its own pose, so that a movement touches one place in memory. */
    public static final class Entry extends Pose {

        private final UUID id;
        private Snapshot state;
        private boolean poseInState;
        private long statePacket;
        private long posePacket;

        private Entry(Snapshot state, long packet) {
            this.id = state.id();
            this.state = state;
            this.posePacket = packet;
        }

        public UUID id() {
            return id;
        }

        /** Its index at the bubble that told of it. */
        public int index() {
            return state.object().index();
        }

        public Pose pose() {
            return this;
        }

        public Snapshot snapshot() {
            if (!poseInState) {
                state = state.withPose(this);
                poseInState = true;
            }
            return state;
        }

        private void update(Snapshot next, boolean hasPose, long packet) {
            state = next;
            statePacket = packet;
            poseInState = hasPose && packet >= posePacket;
            if (poseInState) {
                posePacket = packet;
                set(next.location(), next.object().orientation());
            }
        }
    }

    private final Int2ObjectOpenHashMap<Entry> byIndex = new Int2ObjectOpenHashMap<>(4);
    private final Map<UUID, Entry> byId = new LinkedHashMap<>();
    private final LinkedHashMap<Integer, Long> departures = new LinkedHashMap<>();
    private final PacketSequence packets = new PacketSequence();
    private final Function<UUID, @Nullable Table> tables;
    private final Observer observer;
    private final Vec3 origin;
    private final int maxEntries;
    private boolean ordered;

    /** {@code origin} is added to every location that arrives. Objects past {@code maxEntries} are refused. */
    public Replica(Function<UUID, @Nullable Table> tables, Vec3 origin, int maxEntries, Observer observer) {
        this.tables = tables;
        this.origin = origin;
        this.maxEntries = maxEntries;
        this.observer = observer;
    }

    public @Nullable Entry find(UUID id) {
        return byId.get(id);
    }

    public @Nullable Entry find(int index) {
        return byIndex.get(index);
    }

    public Collection<Entry> entries() {
        return Collections.unmodifiableCollection(byId.values());
    }

    /** An object as a message gave it, checked and in the reader's coordinates. Throws {@link BadInputException}. */
    public Snapshot read(ObjectState object, Extras extras) {
        Table table = object.payload().hasSchema() ? tables.apply(object.typeId()) : null;
        return checked(
                new Snapshot(object.withPose(object.location().plus(origin), object.orientation()), extras, table),
                null);
    }

    /**
     * Takes a message, and returns false if it is not an event about objects.
     *
     * @throws BadInputException if the event is unsound; nothing has then changed
     */
    public boolean apply(Message message, int packetId) {
        long packet = packets.unwrap(packetId);
        if (message instanceof Mxp.PerceptionEvent event) {
            perceive(read(event.object(), Extras.NONE), false, packet);
        } else if (message instanceof Extension.EntityPerceptionEvent event) {
            perceive(read(event.object(), event.extras()), false, packet);
        } else if (message instanceof Extension.InjectionEvent event) {
            perceive(read(event.object(), event.extras()), true, packet);
        } else if (message instanceof Extension.ModificationEvent event) {
            modify(event, packet);
        } else if (message instanceof Mxp.DisappearanceEvent event) {
            depart(event.objectIndex(), false, packet);
        } else if (message instanceof Extension.EjectionEvent event) {
            depart(event.objectIndex(), true, packet);
        } else {
            return false;
        }
        return true;
    }

    public void move(int index, Pose pose, int packetId) {
        long packet = packets.unwrap(packetId);
        Entry entry = byIndex.get(index);
        if (entry == null || packet < entry.posePacket || !pose.isFinite()) {
            return;
        }
        entry.posePacket = packet;
        pose.shift(origin);
        if (!entry.sameAs(pose)) {
            entry.set(pose);
            entry.poseInState = false;
            observer.moved(entry);
        }
    }

    /** Declares that each object's events come in order, so that those that have left need not be remembered. */
    public void trustOrder() {
        ordered = true;
    }

    /** Makes this empty replica know what another does, without telling the observer. */
    public void copyFrom(Replica other) {
        for (Entry entry : other.byId.values()) {
            Entry twin = new Entry(entry.state, entry.posePacket);
            twin.set(entry);
            twin.poseInState = entry.poseInState;
            twin.statePacket = entry.statePacket;
            byIndex.put(twin.index(), twin);
            byId.put(twin.id(), twin);
        }
        departures.putAll(other.departures);
        packets.copyFrom(other.packets);
        ordered = other.ordered;
    }

    /** Removes every entry, as when the connection ends. */
    public void clear() {
        List.copyOf(byId.values()).forEach(entry -> remove(entry, false));
    }

    private void perceive(Snapshot state, boolean injected, long packet) {
        int index = state.object().index();
        Long departed = departures.get(index);
        Entry entry = byId.get(state.id());
        if (index == 0 || (departed != null && packet < departed) || (entry != null && packet < entry.statePacket)) {
            return;
        }
        if (entry == null || entry.index() != index) {
            entry = enter(state, entry, packet);
        }
        entry.update(state, true, packet);
        observer.changed(entry, injected, 0);
    }

    private Entry enter(Snapshot state, @Nullable Entry underOldIndex, long packet) {
        if (byId.size() >= maxEntries) {
            throw new BadInputException("more than " + maxEntries + " objects are in view");
        }
        observer.entering(state);
        Entry displaced = byIndex.get(state.object().index());
        if (displaced != null) {
            remove(displaced, false);
        }
        if (underOldIndex != null) {
            remove(underOldIndex, false);
        }
        Entry entry = new Entry(state, packet);
        byIndex.put(entry.index(), entry);
        byId.put(entry.id(), entry);
        return entry;
    }

    private void modify(Extension.ModificationEvent event, long packet) {
        Entry entry = byIndex.get(event.objectIndex());
        if (entry == null) {
            return;
        }
        Patch patch = event.patch();
        Snapshot before = entry.snapshot();
        Snapshot next = checked(before.apply(patch).withChangedAt(event.changedAt()), before);
        if (patch.location() != null) {
            next = next.with(next.object()
                    .withPose(next.location().plus(origin), next.object().orientation()));
        }
        entry.update(next, patch.location() != null || patch.orientation() != null, packet);
        observer.changed(entry, false, event.timeToCompleteMs());
    }

    private void depart(int index, boolean ejected, long packet) {
        Entry entry = byIndex.get(index);
        if (entry != null && packet < entry.statePacket) {
            return;
        }
        if (!ordered) {
            departures.put(index, packet);
        }
        if (departures.size() > REMEMBERED_DEPARTURES) {
            departures.remove(departures.keySet().iterator().next());
        }
        if (entry != null) {
            remove(entry, ejected);
        }
    }

    private void remove(Entry entry, boolean ejected) {
        byIndex.remove(entry.index());
        byId.remove(entry.id());
        observer.removed(entry, ejected);
    }

    private static Snapshot checked(Snapshot state, @Nullable Snapshot before) {
        if (!state.object().isFinite() || !Float.isFinite(state.extras().awareness())) {
            throw new BadInputException("the object has a number that is not finite");
        }
        state.checkSince(before);
        return state;
    }
}
