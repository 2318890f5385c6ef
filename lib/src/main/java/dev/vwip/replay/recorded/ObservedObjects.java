package dev.vwip.replay.recorded;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The recorded objects as one participant sees them, in the recording or live. */
public final class ObservedObjects implements Replica.Observer {
    private final Replica replica;
    private final Predicate<UUID> watched;
    private final Map<UUID, Long> heardAt = new HashMap<>();
    private long now;

    public ObservedObjects(Map<UUID, Table> tables, Predicate<UUID> watched) {
        this.replica = new Replica(tables::get, Vec3.ZERO, Integer.MAX_VALUE, this);
        this.watched = watched;
    }

    /** The object that a message from a bubble shows with its index there. */
    public static @Nullable ObjectState shown(Message message) {
        if (message instanceof Mxp.PerceptionEvent event) {
            return event.object();
        } else if (message instanceof Extension.EntityPerceptionEvent event) {
            return event.object();
        } else if (message instanceof Extension.InjectionEvent event) {
            return event.object();
        } else if (message instanceof Extension.ExaminationEvent event) {
            return event.object();
        }
        return message instanceof Mxp.ExamineResponse response ? response.object() : null;
    }

    /** Returns false for an unsound event, which changes nothing, as at a real participant. */
    public boolean take(Message message, int packet, long nowNanos) {
        ObjectState object = shown(message);
        now = nowNanos;
        try {
            return (object == null || watched.test(object.id())) && replica.apply(message, packet);
        } catch (BadInputException e) {
            return false;
        }
    }

    public void move(int index, Pose pose, int packet) {
        replica.move(index, pose, packet);
    }

    @Nullable
    public Snapshot find(UUID id) {
        Replica.Entry entry = replica.find(id);
        return entry == null ? null : entry.snapshot();
    }

    /** Every object that was ever in view. */
    public Iterable<UUID> everSeen() {
        return heardAt.keySet();
    }

    int everSeenCount() {
        return heardAt.size();
    }

    /** Whether any event but a movement told of the object at this time or later. */
    boolean heardSince(UUID id, long time) {
        return heardAt.getOrDefault(id, Long.MIN_VALUE) >= time;
    }

    @Override
    public void changed(Replica.Entry entry, boolean injected, int timeToCompleteMs) {
        heardAt.put(entry.id(), now);
    }

    @Override
    public void moved(Replica.Entry entry) {}

    @Override
    public void removed(Replica.Entry entry, boolean ejected) {
        heardAt.put(entry.id(), now);
    }
}
