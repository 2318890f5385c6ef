package dev.vwip.world.space;

import dev.vwip.table.Table;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An object in a {@link World}: a local one, or the ghost of one that lives in a neighbouring bubble. */
public final class WorldObject<P> extends SpatialGrid.Item {
    private static final int[] NOBODY = {};
    private static final int FORMS = 5;

    /** What an object with no payload takes, in all the places where a world keeps it. */
    private static final int BASE_BYTES = 1000;

    private final int index;
    private final Pose pose = new Pose();
    private Snapshot state;

    // Copies of what each movement needs from the state, which is several waits for memory away.
    private UUID ownerId;
    private float radius;
    private boolean persistent;

    private boolean poseInState = true;
    private int[] observers = NOBODY;
    private int observerCount;
    private @Nullable Object poseSource;
    private long posePacket;
    private @Nullable Object stateSource;
    private long statePacket;
    private @Nullable WeakReference<?> @Nullable [] encodings;

    boolean local;
    boolean removed;
    boolean moved;
    int moves;
    boolean unsettled;

    @Nullable
    RestTimer rest;

    @Nullable
    Sensor<P> sensor;

    WorldObject(int index, Snapshot state, boolean local) {
        this.index = index;
        this.local = local;
        this.state = state;
        ownerId = state.ownerId();
        set(state);
    }

    public int index() {
        return index;
    }

    public UUID id() {
        return state.id();
    }

    public UUID ownerId() {
        return ownerId;
    }

    public @Nullable Table table() {
        return state.table();
    }

    public boolean isAvatar() {
        return !state.extras().username().isEmpty();
    }

    public boolean isLocal() {
        return local;
    }

    /** Whether it is persistent, and this bubble's to store. */
    public boolean isKept() {
        return local && persistent;
    }

    public boolean isRemoved() {
        return removed;
    }

    /** Its live pose; change it through {@link World#move}. */
    public Pose pose() {
        return pose;
    }

    /** In how many ticks it has moved. */
    public int moves() {
        return moves;
    }

    public Snapshot snapshot() {
        if (!poseInState) {
            state = state.withPose(pose);
            poseInState = true;
        }
        return state;
    }

    /**
     * Its whole state in one of {@value #FORMS} encodings, made once for all who come to see it. That is kept only while
     * someone else holds it, so that a large object takes its memory once.
     */
    public <T> T encoded(int form, Class<T> type, Function<Snapshot, T> encoder) {
        if (encodings == null) {
            encodings = new WeakReference<?>[FORMS];
        }
        WeakReference<?> kept = encodings[form];
        T encoding = kept == null ? null : type.cast(kept.get());
        if (encoding == null) {
            encoding = encoder.apply(snapshot());
            encodings[form] = new WeakReference<>(encoding);
        }
        return encoding;
    }

    /** About how much of the heap an object in this state takes. */
    public static int bytes(Snapshot state) {
        return BASE_BYTES
                + state.object().payload().data().length
                + 2
                        * (state.extras().metadata().length()
                                + state.extras().contentUrl().length());
    }

    public int bytes() {
        return bytes(state);
    }

    /** The slots of the viewers that see it, rising, in the first {@link #observerCount} places. */
    public int[] observers() {
        return observers;
    }

    public int observerCount() {
        return observerCount;
    }

    /** Whether the same viewers see both. Slots that leave no gap are told by their ends alone. */
    public boolean hasObserversOf(WorldObject<P> other) {
        int last = observerCount - 1;
        if (observerCount != other.observerCount || last < 0) {
            return observerCount == other.observerCount;
        }
        return observers[0] == other.observers[0]
                && observers[last] == other.observers[last]
                && (observers[last] - observers[0] == last
                        || Arrays.equals(observers, 0, last, other.observers, 0, last));
    }

    /** Whether a pose from this packet of this source is the newest yet; if so, notes it. */
    public boolean takesPose(Object source, long packet) {
        if (source.equals(poseSource) && packet < posePacket) {
            return false;
        }
        poseSource = source;
        posePacket = packet;
        return true;
    }

    /** As {@link #takesPose}, for a whole state. */
    public boolean takesState(Object source, long packet) {
        if (source.equals(stateSource) && packet < statePacket) {
            return false;
        }
        stateSource = source;
        statePacket = packet;
        return true;
    }

    float radius() {
        return radius;
    }

    float awareness() {
        return state.extras().awareness();
    }

    void set(Snapshot next) {
        state = next.with(next.object().withIdentity(next.id(), index, next.ownerId()));
        ownerId = state.ownerId();
        radius = Math.max(0, state.object().radius());
        persistent = state.isPersistent();
        pose.set(state.location(), state.object().orientation());
        changed(true);
    }

    void setPose(Pose next) {
        pose.set(next);
        changed(false);
    }

    private void changed(boolean poseInState) {
        this.poseInState = poseInState;
        encodings = null;
    }

    void addObserver(int slot) {
        if (observerCount == observers.length) {
            observers = Arrays.copyOf(observers, Math.max(2, observerCount + observerCount / 2));
        }
        int place = observerCount == 0 || observers[observerCount - 1] < slot
                ? observerCount
                : -1 - Arrays.binarySearch(observers, 0, observerCount, slot);
        System.arraycopy(observers, place, observers, place + 1, observerCount++ - place);
        observers[place] = slot;
    }

    void removeObserver(int slot) {
        int place = Arrays.binarySearch(observers, 0, observerCount, slot);
        System.arraycopy(observers, place + 1, observers, place, --observerCount - place);
        if (observerCount == 0) {
            observers = NOBODY;
            changed(poseInState);
        }
    }
}
