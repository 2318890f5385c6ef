package dev.vwip.participant;

import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One view of the objects that any of a participant's bubbles tell of, so that crossing a border shows no seam. */
final class View {
    private static final class Shown {
        Connection from;
        Replica.Entry entry;
        Snapshot reported;

        Shown(Connection from, Replica.Entry entry) {
            this.from = from;
            this.entry = entry;
            this.reported = entry.snapshot();
        }
    }

    private final Parts self;
    private final Map<UUID, Shown> shown = new LinkedHashMap<>();

    View(Parts self) {
        this.self = self;
    }

    Set<UUID> ids() {
        return shown.keySet();
    }

    @Nullable
    Snapshot find(UUID id) {
        Shown object = shown.get(id);
        return object == null ? null : object.entry.snapshot();
    }

    @Nullable
    Connection sourceOf(UUID id) {
        Shown object = shown.get(id);
        return object == null ? null : object.from;
    }

    boolean isShownByAnother(UUID id, Connection connection) {
        Connection source = sourceOf(id);
        return source != null && !source.equals(connection);
    }

    Replica.Observer observer(Connection from) {
        return new Replica.Observer() {
            @Override
            public void changed(Replica.Entry entry, boolean injected, int timeToCompleteMs) {
                OwnObject own = self.own.get(entry.id());
                if (own != null) {
                    own.perceived(from, entry);
                }
                Shown current = shown.get(entry.id());
                if (current == null || current.from.equals(from) || supersedes(from, entry, current.entry)) {
                    show(from, entry, injected, timeToCompleteMs);
                }
            }

            @Override
            public void moved(Replica.Entry entry) {

                if (self.sites.size() == 1 || !isShownByAnother(entry.id(), from)) {
                    self.notices.movement(entry.id(), entry.pose());
                }
            }

            @Override
            public void removed(Replica.Entry entry, boolean ejected) {
                OwnObject own = self.own.get(entry.id());
                if (own != null && ejected) {
                    own.ejectedAt(from);
                }
                if (from.equals(sourceOf(entry.id()))) {
                    fallBack(entry, ejected);
                }
            }
        };
    }

    /** Shows what a bubble tells wherever that is now the preferred one. */
    void prefer(Connection from) {
        for (Replica.Entry entry : from.replica.entries()) {
            prefer(from, entry);
        }
    }

    void prefer(Connection from, Replica.Entry entry) {
        Shown current = shown.get(entry.id());
        if (current != null && !current.from.equals(from) && supersedes(from, entry, current.entry)) {
            show(from, entry, false, 0);
        }
    }

    private boolean supersedes(Connection from, Replica.Entry entry, Replica.Entry current) {
        return predates(current, entry) || (from.site.equals(preferred(entry.id())) && !predates(entry, current));
    }

    private static boolean predates(Replica.Entry entry, Replica.Entry other) {
        return entry.snapshot().predates(other.snapshot().extras().changedAt());
    }

    private Site preferred(UUID id) {
        OwnObject own = self.own.get(id);
        return own == null ? self.primary : own.home();
    }

    private void show(Connection from, Replica.Entry entry, boolean injected, int timeToCompleteMs) {
        Snapshot after = entry.snapshot();
        Shown current = shown.get(entry.id());
        if (current == null) {
            shown.put(entry.id(), new Shown(from, entry));
            self.notices.event(new Event.Appeared(after, injected));
            return;
        }
        Snapshot before = current.reported;
        current.from = from;
        current.entry = entry;
        current.reported = after;
        if (before.differsBeyondPose(after) || timeToCompleteMs != 0) {
            self.notices.event(
                    new Event.Modified(before, after, Duration.ofMillis(Integer.toUnsignedLong(timeToCompleteMs))));
        } else {
            self.notices.movement(entry.id(), entry.pose());
        }
    }

    private void fallBack(Replica.Entry gone, boolean ejected) {
        for (Site site : self.sites) {
            Connection other = site.joined();
            Replica.Entry entry = other == null ? null : other.replica.find(gone.id());
            if (other != null && entry != null && !predates(entry, gone)) {
                show(other, entry, false, 0);
                return;
            }
        }
        shown.remove(gone.id());
        self.notices.event(new Event.Disappeared(gone.snapshot(), ejected));
    }
}
