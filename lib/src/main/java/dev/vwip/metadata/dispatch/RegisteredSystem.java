package dev.vwip.metadata.dispatch;

import dev.vwip.metadata.Entity;
import dev.vwip.metadata.MetaSystem;
import dev.vwip.metadata.MetaSystem.Tick;
import dev.vwip.metadata.dispatch.Dispatcher.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A registered system, with the failures that it has not yet reported. */
final class RegisteredSystem {
    private static final long REPORT_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Below this, waking other threads costs more than it saves. */
    private static final int MIN_PARALLEL_ENTITIES = 256;

    final String name;
    final Set<String> runsAfter;
    final boolean wantsAll;
    private final boolean parallel;
    private final MetaSystem system;
    private @Nullable Failure unreported;
    private @Nullable Long reportedNanos;

    RegisteredSystem(MetaSystem system) {
        this.system = system;
        this.name = system.name();
        this.runsAfter = new TreeSet<>(system.runsAfter());
        this.wantsAll = system.scope() == MetaSystem.Scope.ALL;
        this.parallel = system.parallel();
    }

    void run(List<? extends Entity> entities, Tick tick) {
        if (parallel && entities.size() >= MIN_PARALLEL_ENTITIES) {
            entities.parallelStream().forEach(entity -> update(entity, tick));
        } else {
            entities.forEach(entity -> update(entity, tick));
        }
    }

    private void update(Entity entity, Tick tick) {
        try {
            system.update(entity, tick);
        } catch (Throwable thrown) { // Errors too: a plugin's missing class or endless recursion is its own fault.
            failed(entity, thrown);
        }
    }

    private synchronized void failed(Entity entity, Throwable cause) {
        unreported = new Failure(name, entity.id(), cause, unreported == null ? 1 : unreported.count() + 1);
    }

    synchronized Optional<Failure> dueReport(long nowNanos) {
        Failure due = unreported;
        if (due == null || (reportedNanos != null && nowNanos - reportedNanos < REPORT_INTERVAL_NANOS)) {
            return Optional.empty();
        }
        unreported = null;
        reportedNanos = nowNanos;
        return Optional.of(due);
    }
}
