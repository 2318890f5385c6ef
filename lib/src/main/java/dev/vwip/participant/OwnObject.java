package dev.vwip.participant;

import static java.util.Objects.requireNonNull;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.Connection.Outcome;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import java.util.ArrayDeque;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An object that the participant owns, and keeps alive: it follows it to other bubbles and injects it again where it
 * was lost. Its requests go one at a time, each repeated until some bubble has answered it.
 */
final class OwnObject {
    private enum Phase {
        /** It must be injected. */
        ABSENT,
        /** It may be at its home or not: an empty MODIFY finds out, and tells the bubble that its owner knows. */
        DOUBTFUL,
        /** It has been handed over, and we are finding out where to. */
        IN_TRANSIT,
        PLACED,
        GONE
    }

    /** A modification, or with no attributes an ejection. */
    private record Task(@Nullable Attributes attributes, CompletableFuture<Void> done) {
        boolean releases() {
            return attributes == null || attributes.ownerId != null;
        }

        String name() {
            return attributes == null ? "EJECT" : "MODIFY";
        }
    }

    final OwnPose pose;
    final CompletableFuture<Snapshot> injected;
    final CompletableFuture<Void> gone = new CompletableFuture<>();

    private final Parts self;
    private final ArrayDeque<Task> tasks = new ArrayDeque<>(1);
    private Snapshot state;
    private Site home;
    private Phase phase = Phase.ABSENT;
    private boolean everPlaced;

    /** Whether the last claim found nothing, so that the object may since have arrived. */
    private boolean missed;

    private boolean asking;

    /** A change that was sent and not answered. Others may have seen it, so a whole state includes it. */
    private Patch unanswered = Patch.NONE;

    /** Rises when the answer to the request in flight ceases to count. It is still waited for, lest it land late. */
    private int epoch;

    OwnObject(Parts self, Snapshot state, Site home, CompletableFuture<Snapshot> injected) {
        this.self = self;
        this.state = state;
        this.home = home;
        this.injected = injected;
        pose = new OwnPose(self, this, state);
        self.own.put(state.id(), this);
        home.homed.add(this);
    }

    static OwnObject adopt(Parts self, Snapshot state, Site home) {
        OwnObject object = new OwnObject(self, state, home, CompletableFuture.completedFuture(state));
        object.everPlaced = true;
        return object;
    }

    Site home() {
        return home;
    }

    boolean isBeingReleased() {
        return tasks.stream().anyMatch(Task::releases);
    }

    Snapshot snapshot() {
        return state.withPose(pose.current());
    }

    /** The entry under which its home tells of it, once it is settled there. */
    Replica.@Nullable Entry entry() {
        Connection connection = home.joined();
        return connection == null || phase != Phase.PLACED ? null : connection.replica.find(state.id());
    }

    /** A pose takes effect here at once, so that it keeps its order among calls of {@link OwnPose#move}. */
    void enqueue(@Nullable Attributes attributes, CompletableFuture<Void> done) {
        if (attributes != null && attributes.hasPose()) {
            pose.set(attributes.placed(pose.current()));
        }
        tasks.add(new Task(attributes, done));
        advance();
    }

    void perceived(Connection from, Replica.Entry entry) {
        if (!from.site.equals(home) || phase != Phase.PLACED) {
            return;
        }
        state = entry.snapshot();
        if (from.atOurs() && !state.ownerId().equals(from.participantId())) {
            drop(new RefusedException(
                    "the request", Failure.UNAUTHORIZED, "the object now belongs to another participant"));
        } else {
            pose.perceived();
        }
    }

    void ejectedAt(Connection from) {
        if (from.site.equals(home) && phase == Phase.PLACED) {
            drop(new RefusedException("the request", Failure.UNKNOWN_ID, "the object has been ejected"));
        }
    }

    void suspend() {
        restart(Phase.IN_TRANSIT);
    }

    UUID id() {
        return state.id();
    }

    void handedOver(Snapshot last, Site target) {
        // 0.5's event has no extras, and a plain bubble sends no table.
        state = new Snapshot(last.object(), last.extras(), last.table() == null ? state.table() : last.table());
        moveTo(target);
    }

    void moveTo(Site site) {
        restart(Phase.DOUBTFUL);
        home.homed.remove(this);
        home = site;
        home.homed.add(this);
        advance();
    }

    void disconnected() {
        restart(phase == Phase.PLACED ? Phase.DOUBTFUL : phase);
    }

    private void restart(Phase next) {
        pose.hold();
        phase = next;
        epoch++;
    }

    /** Sends the next request, if one can go. */
    void advance() {
        Connection connection = home.joined();
        while (connection != null
                && !asking
                && (phase == Phase.ABSENT || phase == Phase.DOUBTFUL || (phase == Phase.PLACED && !tasks.isEmpty()))) {
            switch (phase) {
                case ABSENT -> ask(connection, injection(connection), outcome -> injected(connection, outcome));
                case DOUBTFUL ->
                    ask(
                            connection,
                            connection.modification(latest(), Patch.NONE, 0),
                            outcome -> claimed(connection, outcome));
                default -> start(connection, tasks.element());
            }
        }
    }

    private void ask(Connection connection, Message request, Consumer<Outcome> then) {
        int asked = epoch;
        asking = true;
        connection.request(request, state.id(), state.table(), outcome -> {
            asking = false;
            if (asked == epoch) {
                then.accept(outcome);
            }
            advance();
        });
    }

    private Snapshot latest() {
        return snapshot().apply(unanswered).withPose(pose.current());
    }

    private Message injection(Connection connection) {
        Snapshot whole = latest();
        ObjectState object = connection.outward(whole.object(), 0, Ids.NIL);
        pose.injecting();
        Extras extras = new Extras(
                whole.extras().contentUrl(),
                whole.extras().awareness(),
                "",
                whole.extras().metadata(),
                0);
        return connection.extended() && !extras.equals(Extras.NONE)
                ? new Extension.EntityInjectRequest(object, extras)
                : new Mxp.InjectRequest(object);
    }

    private void injected(Connection connection, Outcome outcome) {
        if (outcome.succeeded()) {
            placed(connection);
        } else if (missed && outcome.is(Failure.RESERVED_ID) && ownedAtHome(connection)) {
            phase = Phase.DOUBTFUL;
        } else if (!unanswered.equals(Patch.NONE)) {
            unanswered = Patch.NONE;
        } else {
            if (!everPlaced
                    && self.options.avatar != null
                    && state.id().equals(self.avatarId)
                    && !self.ready.isDone()) {
                self.giveUp(outcome.failure("injecting the avatar"));
            }
            drop(outcome.failure("INJECT"));
        }
    }

    private boolean ownedAtHome(Connection connection) {
        Replica.Entry entry = connection.replica.find(state.id());
        return entry != null && entry.snapshot().ownerId().equals(connection.participantId());
    }

    private void claimed(Connection connection, Outcome outcome) {
        if (outcome.succeeded()) {
            placed(connection);
            Replica.Entry entry = entry();
            if (entry != null) {
                perceived(connection, entry);
                self.view.prefer(connection, entry);
            }
        } else if (outcome.is(Failure.UNSUPPORTED) && !unanswered.equals(Patch.NONE)) {
            unanswered = Patch.NONE;
        } else {
            missed(outcome);
        }
    }

    private void missed(Outcome outcome) {
        missed = outcome.is(Failure.UNKNOWN_ID);
        if (missed) {
            self.handovers.ejectElsewhere(state.id(), home);
        }
        if (!isBeingReleased()) {
            phase = Phase.ABSENT;
        } else {
            tasks.stream()
                    .filter(task -> task.attributes() == null)
                    .forEach(task -> self.notices.complete(task.done(), null));
            drop(outcome.failure("the request"));
        }
    }

    private void placed(Connection connection) {
        phase = Phase.PLACED;
        everPlaced = true;
        state = state.with(
                state.object().withIdentity(state.id(), state.object().index(), connection.participantId()));
        self.notices.complete(injected, snapshot());
        self.placed(state.id(), connection);
    }

    private void start(Connection connection, Task task) {
        Attributes attributes = task.attributes();
        if (attributes == null) {
            ask(connection, new Mxp.EjectRequest(state.id()), outcome -> finished(task, Patch.NONE, outcome));
            return;
        }
        try {
            connection.checkSpeaks(attributes);
            Snapshot current = snapshot();
            Patch patch = attributes.toPatch(current);
            unanswered = patch;
            ask(
                    connection,
                    connection.modification(current, patch, attributes.delayMs),
                    outcome -> finished(task, patch, outcome));
        } catch (BadInputException e) {
            self.notices.fail(tasks.remove().done(), e);
        }
    }

    private void finished(Task task, Patch patch, Outcome outcome) {
        tasks.remove();
        unanswered = Patch.NONE;
        if (!outcome.succeeded()) {
            self.notices.fail(task.done(), outcome.failure(task.name()));
            if (outcome.is(Failure.UNKNOWN_ID) && patch.ownerId() == null) {
                drop(outcome.failure("the request"));
            }
            return;
        }
        state = state.apply(patch);
        self.notices.complete(task.done(), null);
        if (task.attributes() == null
                || (patch.ownerId() != null
                        && !patch.ownerId().equals(requireNonNull(home.joined()).participantId()))) {
            drop(new RefusedException("the request", Failure.UNKNOWN_ID, "the object is no longer ours"));
        }
    }

    /** It is ours no longer; whatever still waits fails for the given reason. */
    private void drop(Exception reason) {
        epoch++;
        phase = Phase.GONE;
        self.own.remove(state.id(), this);
        home.homed.remove(this);
        self.notices.fail(injected, reason);
        tasks.forEach(task -> self.notices.fail(task.done(), reason));
        tasks.clear();
        self.notices.complete(gone, null);
    }
}
