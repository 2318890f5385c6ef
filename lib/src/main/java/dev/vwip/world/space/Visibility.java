package dev.vwip.world.space;

import static java.util.Objects.requireNonNull;

import dev.vwip.wire.Pose;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps who sees what. It looks again only at what has moved a small part of the awareness radius since the last
 * look, which the gap between the enter and leave radii hides, and looks exactly when a mover comes to rest.
 */
final class Visibility<P> {
    private static final double SLACK = 0.04;

    /** What it takes that one viewer sees one object. */
    private static final int PAIR_BYTES = 20;

    private final VisibilityListener<P> listener;
    private final SpatialGrid<WorldObject<P>> objects;
    private final SpatialGrid<Sensor<P>> sensors;
    private final List<@Nullable Viewer<P>> viewers = new ArrayList<>();
    private final ArrayDeque<Integer> freeSlots = new ArrayDeque<>();
    private final List<WorldObject<P>> nearObjects = new ArrayList<>();
    private final List<Sensor<P>> nearSensors = new ArrayList<>();
    private final TreeMap<Float, Integer> sensorRadii = new TreeMap<>();
    private final float awareness;
    private final long maxPairs;
    private long pairs;
    private double slackMetres;

    /** By viewer slot: what the current look has found of it. Each look takes new, higher marks. */
    private long[] marked = new long[0];

    private long marks;

    Visibility(float awareness, long viewBytes, VisibilityListener<P> listener) {
        this.awareness = awareness;
        this.maxPairs = viewBytes / PAIR_BYTES;
        this.listener = listener;
        objects = new SpatialGrid<>(awareness);
        sensors = new SpatialGrid<>(awareness);
        slackMetres = awareness * SLACK;
    }

    Viewer<P> viewer(int slot) {
        return requireNonNull(viewers.get(slot));
    }

    long pairs() {
        return pairs;
    }

    int slots() {
        return viewers.size();
    }

    Viewer<P> addViewer(P peer, UUID ownerId, UUID avatarId, boolean localOnly) {
        if (freeSlots.isEmpty()) {
            freeSlots.add(viewers.size());
            viewers.add(null);
            marked = marked.length < viewers.size() ? new long[2 * viewers.size()] : marked;
        }
        Viewer<P> viewer = new Viewer<>(peer, freeSlots.remove(), ownerId, avatarId, localOnly);
        viewers.set(viewer.slot, viewer);
        return viewer;
    }

    void removeViewer(Viewer<P> viewer) {
        List.copyOf(viewer.sensors).forEach(this::removeSensor);
        viewer.visible.values().forEach(object -> object.removeObserver(viewer.slot));
        pairs -= viewer.visible.size();
        viewers.set(viewer.slot, null);
        freeSlots.add(viewer.slot);
    }

    Sensor<P> addSensor(Viewer<P> viewer, Pose at, float radius) {
        Sensor<P> sensor = new Sensor<>(viewer, at);
        sensor.radius = radius;
        viewer.sensors.add(sensor);
        sensors.file(sensor, at, radius);
        countRadius(radius, 1);
        return sensor;
    }

    void removeSensor(Sensor<P> sensor) {
        sensor.viewer.sensors.remove(sensor);
        sensors.remove(sensor);
        countRadius(sensor.radius, -1);
    }

    /** The slack follows the shortest sight, down to a floor, so that one peer cannot make every step costly. */
    private void countRadius(float radius, int change) {
        sensorRadii.merge(radius, change, (a, b) -> a + b == 0 ? null : a + b);
        float shortest = sensorRadii.isEmpty() ? awareness : Math.min(awareness, sensorRadii.firstKey());
        slackMetres = SLACK * Math.max(shortest, awareness / 10);
    }

    /** Whether an object has moved so many times the slack since the last look. */
    boolean hasStrayed(WorldObject<P> object, double times) {
        double metres = times * slackMetres;
        return object.pose().distanceSquared(object.filedX, object.filedY, object.filedZ) > metres * metres;
    }

    /** An object is filed again only once it has strayed. */
    List<WorldObject<P>> near(Pose at, double metres) {
        return objects.near(at, metres + 2 * SLACK * awareness, new ArrayList<>());
    }

    void file(WorldObject<P> object) {
        objects.file(object, object.pose(), object.radius());
        if (object.sensor != null) {
            sensors.file(object.sensor, object.pose(), object.sensor.radius);
        }
    }

    /** Settles who sees an object. In a crowd nearly all go on seeing it, which is found without a look at their views. */
    void lookAt(WorldObject<P> object, @Nullable Viewer<P> owner, boolean injected) {
        long observing = ++marks;
        long keeping = ++marks;
        for (int i = 0; i < object.observerCount(); i++) {
            marked[object.observers()[i]] = observing;
        }
        int reached = 0;
        for (Sensor<P> sensor : sensors.near(object.pose(), object.radius(), nearSensors)) {
            if (marked[sensor.viewerSlot] < observing) {
                if (sensor.reaches(object, 1)) {
                    nearSensors.set(reached++, sensor);
                }
            } else if (object.isLocal() && sensor.reaches(object, Viewer.LEAVE_FACTOR)) {
                marked[sensor.viewerSlot] = keeping;
            }
        }
        for (int i = object.observerCount() - 1; i >= 0; i--) {
            int slot = object.observers()[i];
            if (marked[slot] != keeping && !viewer(slot).keeps(object)) {
                hide(viewer(slot), object, false);
            }
        }
        if (owner != null && object.isLocal() && marked[owner.slot] < observing && show(owner, object)) {
            listener.appeared(owner.peer(), object, injected);
        }
        for (Sensor<P> sensor : nearSensors.subList(0, reached)) {
            if (show(sensor.viewer, object)) {
                listener.appeared(sensor.viewer.peer(), object, injected);
            }
        }
        nearSensors.clear();
    }

    /** Settles what a viewer sees. One who sees a whole crowd is spared the search of its view for each member. */
    void lookFrom(Viewer<P> viewer, boolean synchronize) {
        List<WorldObject<P>> entered = new ArrayList<>();
        boolean seesAll = viewer.visible.size() == objects.size();
        int kept = 0;
        for (Sensor<P> sensor : viewer.sensors) {
            for (WorldObject<P> object : objects.near(sensor.at, sensor.radius, nearObjects)) {
                if (!sensor.reaches(object, Viewer.LEAVE_FACTOR) || !viewer.maySee(object)) {
                    continue;
                }
                if (seesAll || viewer.sees(object)) {
                    kept++;
                } else if (sensor.reaches(object, 1) && show(viewer, object)) {
                    entered.add(object);
                }
            }
        }
        nearObjects.clear();
        if (viewer.sensors.size() > 1 || kept + entered.size() < viewer.visible.size()) {
            viewer.visible.values().stream()
                    .filter(object -> !viewer.keeps(object))
                    .toList()
                    .forEach(object -> hide(viewer, object, false));
        }
        if (synchronize) {
            listener.synchronize(viewer.peer(), entered);
        } else {
            entered.forEach(object -> listener.appeared(viewer.peer(), object, false));
        }
    }

    void remove(WorldObject<P> object, boolean ejected) {
        objects.remove(object);
        while (object.observerCount() > 0) {
            hide(viewer(object.observers()[object.observerCount() - 1]), object, ejected);
        }
    }

    private boolean show(Viewer<P> viewer, WorldObject<P> object) {
        if (viewer.sees(object) || !viewer.maySee(object)) {
            return false;
        }
        if (pairs >= maxPairs
                && viewer.visible.size() >= maxPairs / (viewers.size() - freeSlots.size())
                && !object.ownerId().equals(viewer.ownerId)) {
            listener.withheld();
            return false;
        }
        pairs++;
        viewer.visible.put(object.index(), object);
        object.addObserver(viewer.slot);
        return true;
    }

    private void hide(Viewer<P> viewer, WorldObject<P> object, boolean ejected) {
        pairs--;
        viewer.visible.remove(object.index());
        object.removeObserver(viewer.slot);
        listener.disappeared(viewer.peer(), object, ejected);
    }
}
