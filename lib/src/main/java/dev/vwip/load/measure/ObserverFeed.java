package dev.vwip.load.measure;

import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns one session's events about objects, which go by index, into an {@link Observer}'s. */
public final class ObserverFeed {
    private static final int REMEMBERED_EVENTS = 128;

    private final Observer observer;

    /** The objects in view that the run does not move, or not yet. */
    private final Map<Integer, UUID> strangers = new HashMap<>(2);

    /** The index and the packet of the last events, for a bubble whose events may overtake each other. */
    private int @Nullable [] events = new int[2 * REMEMBERED_EVENTS];

    private long eventCount;
    private int newestPacket;

    public ObserverFeed(Observer observer) {
        this.observer = observer;
    }

    /** Declares that each object's events come in order. */
    public void trustOrder() {
        events = null;
    }

    public void perceived(ObjectState object, int packet, long now, LoadTally tally) {
        Pose pose = new Pose().set(object.location(), object.orientation());
        if (isNewest(object.index(), packet)
                && !observer.appeared(WatchTable.key(object.index()), object.id(), pose, now, tally)) {
            strangers.put(object.index(), object.id());
        }
    }

    public void departed(int index, int packet, long now, LoadTally tally) {
        if (isNewest(index, packet)) {
            strangers.remove(index);
            observer.disappeared(WatchTable.key(index), now, tally);
        }
    }

    /** A movement of an object that is not in view counts for nothing. */
    public void strangerMoved(int index, Pose pose, long now, LoadTally tally) {
        UUID id = strangers.get(index);
        if (id != null) {
            observer.strangerMoved(WatchTable.key(index), id, pose, now, tally);
        }
    }

    private boolean isNewest(int index, int packet) {
        if (events == null) {
            return true;
        }
        if (eventCount == 0 || packet - newestPacket >= 0) {
            newestPacket = packet;
        } else {
            for (int at = 0; at < events.length; at += 2) {
                if (events[at] == index && events[at + 1] - packet > 0) {
                    return false;
                }
            }
        }
        int at = 2 * (int) (eventCount++ % REMEMBERED_EVENTS);
        events[at] = index;
        events[at + 1] = packet;
        return true;
    }
}
