package dev.vwip.load.bots;

import static java.util.Objects.requireNonNull;

import dev.vwip.load.Group;
import dev.vwip.load.measure.GroundTruth;
import dev.vwip.load.measure.Trail;
import dev.vwip.participant.Participant;
import dev.vwip.wire.Vec3;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The trails of the objects that one participant moves. */
final class OwnTrails {
    /** The rate at which a script walks, unless it says otherwise. */
    private static final double SCRIPT_RATE = 10;

    private final GroundTruth truth;
    private final Participant participant;
    private final double rate;
    private final Map<UUID, Trail> trails = new HashMap<>(2);

    OwnTrails(GroundTruth truth, Participant participant, Trail avatar, Group group) {
        this.truth = truth;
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
            trail = truth.objectTrail(id, participant.find(id).orElseThrow().location(), rate);
            trails.put(id, trail);
            truth.add(trail);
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
                truth.remove(requireNonNull(trails.remove(trail.id)));
            }
        }
    }

    void leave() {
        trails.values().forEach(truth::remove);
    }
}
