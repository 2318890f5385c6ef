package dev.vwip.participant.view;

import dev.vwip.participant.Event;
import dev.vwip.participant.callback.CallbackQueue;
import dev.vwip.participant.connection.Connection;
import dev.vwip.participant.connection.RemoteBubble;
import dev.vwip.participant.connection.RemoteBubbles;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One view of the objects that any of a participant's bubbles tell of, so that crossing a border shows no seam. Each
 * object is shown from one connection: the one with the newest state, and among equals the preferred bubble's.
 */
public final class MergedView {
    private record Shown(Connection from, Replica.Entry entry, Snapshot reported) {}

    private final RemoteBubbles bubbles;
    private final CallbackQueue callbacks;
    private final Map<UUID, Shown> shown = new LinkedHashMap<>();

    public MergedView(RemoteBubbles bubbles, CallbackQueue callbacks) {
        this.bubbles = bubbles;
        this.callbacks = callbacks;
    }

    public Set<UUID> ids() {
        return shown.keySet();
    }

    public @Nullable Snapshot find(UUID id) {
        Shown object = shown.get(id);
        return object == null ? null : object.entry().snapshot();
    }

    public @Nullable Connection sourceOf(UUID id) {
        Shown object = shown.get(id);
        return object == null ? null : object.from();
    }

    public boolean isShownByAnother(UUID id, Connection connection) {
        Connection source = bubbles.count() == 1 ? null : sourceOf(id);
        return source != null && !source.equals(connection);
    }

    public void changed(
            Connection from, Replica.Entry entry, RemoteBubble preferred, boolean injected, int timeToCompleteMs) {
        Shown current = shown.get(entry.id());
        if (current == null || current.from().equals(from) || supersedes(from, entry, current, preferred)) {
            show(from, entry, injected, timeToCompleteMs);
        }
    }

    public void moved(Connection from, Replica.Entry entry) {
        if (!isShownByAnother(entry.id(), from)) {
            callbacks.movement(entry.id(), entry.pose());
        }
    }

    /** Another bubble may still tell of the object. */
    public void removed(Connection from, Replica.Entry gone, boolean ejected) {
        if (!from.equals(sourceOf(gone.id()))) {
            return;
        }
        for (Connection other : bubbles.joined()) {
            Replica.Entry entry = other.replica().find(gone.id());
            if (entry != null && !predates(entry, gone)) {
                show(other, entry, false, 0);
                return;
            }
        }
        shown.remove(gone.id());
        callbacks.event(new Event.Disappeared(gone.snapshot(), ejected));
    }

    /** Shows what a bubble tells wherever that is now the preferred one. */
    public void reconsider(Connection from, Function<UUID, RemoteBubble> preferred) {
        from.replica().entries().forEach(entry -> reconsider(from, entry, preferred.apply(entry.id())));
    }

    public void reconsider(Connection from, Replica.Entry entry, RemoteBubble preferred) {
        Shown current = shown.get(entry.id());
        if (current != null && !current.from().equals(from) && supersedes(from, entry, current, preferred)) {
            show(from, entry, false, 0);
        }
    }

    private static boolean supersedes(Connection from, Replica.Entry entry, Shown current, RemoteBubble preferred) {
        return predates(current.entry(), entry)
                || (from.bubble().equals(preferred) && !predates(entry, current.entry()));
    }

    private static boolean predates(Replica.Entry entry, Replica.Entry other) {
        return entry.snapshot().predates(other.snapshot().extras().changedAt());
    }

    private void show(Connection from, Replica.Entry entry, boolean injected, int timeToCompleteMs) {
        Snapshot after = entry.snapshot();
        Shown before = shown.put(entry.id(), new Shown(from, entry, after));
        if (before == null) {
            callbacks.event(new Event.Appeared(after, injected));
        } else if (before.reported().differsBeyondPose(after) || timeToCompleteMs != 0) {
            callbacks.event(new Event.Modified(
                    before.reported(), after, Duration.ofMillis(Integer.toUnsignedLong(timeToCompleteMs))));
        } else {
            callbacks.movement(entry.id(), entry.pose());
        }
    }
}
