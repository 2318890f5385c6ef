package dev.vwip.world.space;

import dev.vwip.table.Table;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An object in a {@link World}: a local one, or the ghost of one that lives in a neighbouring bubble. */
public final class WorldObject<P> extends SpatialGrid.Item {
    private static final int[] NOBODY = {};

    private final int index;
    private final Pose pose = new Pose();
    private Snapshot state;
    private float radius;
    private boolean poseInState = true;
    private int[] observers = NOBODY;
    private int observerCount;
    private @Nullable Object poseSource;
    private long posePacket;
    private @Nullable Object stateSource;
    private long statePacket;
    private byte @Nullable [] plainEncoding;
    private byte @Nullable [] extendedEncoding;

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
        set(state);
    }

    public int index() {
        return index;
    }

    public UUID id() {
        return state.id();
    }

    public UUID ownerId() {
        return state.ownerId();
    }

    public @Nullable Table table() {
        return state.table();
    }

    public boolean isLocal() {
        return local;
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

    /** Its whole state in one of two encodings, each kept for all who come to see it until it changes. */
    public byte[] encoded(boolean withExtras, Function<Snapshot, byte[]> encoder) {
        if (withExtras) {
            extendedEncoding = extendedEncoding == null ? encoder.apply(snapshot()) : extendedEncoding;
            return extendedEncoding;
        }
        plainEncoding = plainEncoding == null ? encoder.apply(snapshot()) : plainEncoding;
        return plainEncoding;
    }

    /** The slots of the viewers that see it, rising, in the first {@link #observerCount} places. */
    public int[] observers() {
        return observers;
    }

    public int observerCount() {
        return observerCount;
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
        radius = Math.max(0, state.object().radius());
        pose.set(state.location(), state.object().orientation());
        changed(true);
    }

    void setPose(Pose next) {
        pose.set(next);
        changed(false);
    }

    private void changed(boolean poseInState) {
        this.poseInState = poseInState;
        plainEncoding = null;
        extendedEncoding = null;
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
