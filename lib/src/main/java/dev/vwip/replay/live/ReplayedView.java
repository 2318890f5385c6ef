package dev.vwip.replay.live;

import dev.vwip.capture.history.ObjectReport;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.Message;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a replayed participant is told of its own copy's objects. */
final class ReplayedView implements Replica.Observer {
    /** Every object that was ever in view. */
    final Set<UUID> everSeen = new ObjectOpenHashSet<>();

    final Replica replica;

    private final Predicate<UUID> watched;

    ReplayedView(Map<UUID, Table> tables, Predicate<UUID> watched) {
        this.replica = new Replica(tables::get, Vec3.ZERO, Integer.MAX_VALUE, this);
        this.watched = watched;
    }

    void take(Message message, int packet) {
        ObjectReport shown = ObjectReport.shown(message);
        try {
            if (shown == null || watched.test(shown.object().id())) {
                replica.apply(message, packet);
            }
        } catch (BadInputException e) {
            // An unsound event changes nothing, as at a real participant.
        }
    }

    @Nullable
    Snapshot find(UUID id) {
        Replica.Entry entry = replica.find(id);
        return entry == null ? null : entry.snapshot();
    }

    @Override
    public void changed(Replica.Entry entry, boolean injected, int timeToCompleteMs) {
        everSeen.add(entry.id());
    }

    @Override
    public void moved(Replica.Entry entry) {}

    @Override
    public void removed(Replica.Entry entry, boolean ejected) {}
}
