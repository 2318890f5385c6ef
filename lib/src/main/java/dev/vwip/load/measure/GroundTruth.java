package dev.vwip.load.measure;

import dev.vwip.wire.Vec3;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** Where a run's objects are and have been, by the generator's own account. Any thread may use it. */
public final class GroundTruth {
    private final Map<UUID, Trail> trails = new ConcurrentHashMap<>();
    private final RecentSteps recent;
    private volatile PositionGrid positions = PositionGrid.EMPTY;

    public GroundTruth(int avatars) {
        recent = new RecentSteps(avatars);
    }

    /** The trail of an avatar, by its number from 0. */
    public Trail avatarTrail(int number, UUID id, Vec3 start, double rate) {
        return new Trail(id, start, rate, recent, number);
    }

    public Trail objectTrail(UUID id, Vec3 start, double rate) {
        return new Trail(id, start, rate, recent, RecentSteps.NO_COLUMN);
    }

    /** From now on, observers look out for this object. */
    public void add(Trail trail) {
        trails.put(trail.id, trail);
    }

    public void remove(Trail trail) {
        trail.end();
        trails.remove(trail.id, trail);
    }

    public Observer newObserver(Predicate<UUID> own) {
        return new Observer(trails, recent, own);
    }

    /** Notes where everything is now. */
    public void survey(double sightMetres) {
        positions = new PositionGrid(trails.values(), sightMetres);
    }

    /** Has an observer compare its view with the last {@link #survey}. One whose avatar is gone ought to see nothing. */
    public void audit(Observer observer, Trail avatar, long now, LoadTally tally) {
        observer.audit(avatar.hasEnded() ? PositionGrid.EMPTY : positions, avatar.location(), now, tally);
    }
}
