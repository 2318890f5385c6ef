package dev.vwip.capture.history;

import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What one participant has been told, kept by the class that a live participant keeps it with. A datagram
 * that was lost counts from when it {@linkplain DeliveryTracker got through}. */
final class ToldView extends HistoryView implements Replica.Observer {
    private static final int MAX_LATE = 10_000;

    private final CapturedPeer peer;
    private final Map<UUID, Table> tables;
    private final EarlierObjects earlier;
    private final Replica replica;
    private final PriorityQueue<LoggedMessage> late = new PriorityQueue<>(Comparator.comparingLong(this::handledAt)
            .thenComparing((a, b) -> a.packet() - b.packet())
            .thenComparingLong(LoggedMessage::number));

    ToldView(CapturedPeer peer, Map<UUID, Table> tables, EarlierObjects earlier) {
        this.peer = peer;
        this.tables = tables;
        this.earlier = earlier;
        this.replica = new Replica(tables::get, Vec3.ZERO, Integer.MAX_VALUE, this);
    }

    @Override
    public Viewpoint viewpoint() {
        return peer;
    }

    @Override
    public List<Snapshot> objects() {
        return replica.entries().stream().map(Replica.Entry::snapshot).toList();
    }

    @Override
    public @Nullable Snapshot find(UUID id) {
        Replica.Entry entry = replica.find(id);
        return entry == null ? null : entry.snapshot();
    }

    @Override
    public @Nullable Snapshot find(int index) {
        Replica.Entry entry = replica.find(index);
        return entry == null ? null : entry.snapshot();
    }

    @Override
    public List<LoggedMessage> underWay() {
        return late.stream()
                .sorted(Comparator.comparingLong(LoggedMessage::number))
                .toList();
    }

    @Override
    void arrive(LoggedMessage message) {
        if (message.fromBubble() && handledAt(message) >= message.number() && late.size() < MAX_LATE) {
            late.add(message);
        } else {
            handle(message);
        }
        while (!late.isEmpty() && handledAt(late.element()) <= message.number()) {
            handle(late.remove());
        }
    }

    private long handledAt(LoggedMessage message) {
        return peer.handledAt(message);
    }

    @Override
    void move(LoggedMessage message, int index, Pose to) {
        if (message.fromBubble()) {
            if (peer.joinedEarlier() && replica.find(index) == null) {
                Snapshot outline = earlier.outline(peer.bubbleAddress(), index);
                if (replica.find(outline.id()) == null && to.isFinite()) {
                    replica.apply(new Mxp.PerceptionEvent(outline.object()), message.packet());
                }
            }
            replica.move(index, to, message.packet());
        }
    }

    @Override
    void take(LoggedMessage message) {
        if (message.fromBubble()) {
            try {
                replica.apply(message.decode(), message.packet());
            } catch (BadInputException e) {
                // A live participant drops it too.
            }
        }
    }

    @Override
    HistoryView copy() {
        ToldView copy = new ToldView(peer, tables, earlier);
        copy.replica.copyFrom(replica);
        copy.late.addAll(List.copyOf(late));
        copy.passTo(position());
        return copy;
    }

    @Override
    public void changed(Replica.Entry entry, boolean injected, int timeToCompleteMs) {
        watcher.changed(entry.id(), false);
    }

    @Override
    public void moved(Replica.Entry entry) {
        watcher.changed(entry.id(), true);
    }

    @Override
    public void removed(Replica.Entry entry, boolean ejected) {
        watcher.changed(entry.id(), false);
    }
}
