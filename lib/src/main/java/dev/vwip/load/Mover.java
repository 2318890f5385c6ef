package dev.vwip.load;

import static java.util.Objects.requireNonNull;

import dev.vwip.participant.Participant;
import dev.vwip.wire.Vec3;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The trails of the objects that one participant moves. */
final class Mover {
    /** The rate at which a script walks, unless it says otherwise. */
    private static final double SCRIPT_RATE = 10;

    private final Crowd crowd;
    private final Participant participant;
    private final double rate;
    private final Map<UUID, Trail> trails = new HashMap<>(2);

    Mover(Crowd crowd, Participant participant, Trail avatar, Group group) {
        this.crowd = crowd;
        this.participant = participant;
        rate = rateOf(group);
        trails.put(avatar.id, avatar);
    }

    /** The most movements a second that an object of this group is taken to make. */
    static double rateOf(Group group) {
        return group.script() == null ? group.rate() : Math.max(SCRIPT_RATE, group.rate());
    }

    boolean moves(UUID id) {
        return trails.containsKey(id);
    }

    /** Notes a script's movement, unless it is of somebody else's object. */
    void moving(UUID id, Vec3 location, long due) {
        Trail trail = trails.get(id);
        if (trail == null && participant.owns(id)) {
            trail = new Trail(
                    id, participant.find(id).orElseThrow().location(), rate, crowd.recent, RecentSteps.NO_COLUMN);
            trails.put(id, trail);
            crowd.trails.put(id, trail);
        }
        if (trail != null) {
            trail.add(location.x(), location.y(), location.z(), due);
        }
    }

    /** Follows what a script did by other means than movements: modifications, ejections and gifts. */
    void catchUp() {
        for (Trail trail : List.copyOf(trails.values())) {
            if (participant.owns(trail.id)) {
                trail.relocate(participant.find(trail.id).orElseThrow().location());
            } else {
                crowd.forget(requireNonNull(trails.remove(trail.id)));
            }
        }
    }

    void leave() {
        trails.values().forEach(crowd::forget);
    }
}
