package dev.vwip.participant.owned;

import dev.vwip.io.BadInputException;
import dev.vwip.participant.RefusedException;
import dev.vwip.participant.callback.PendingCall;
import dev.vwip.participant.connection.Connection;
import dev.vwip.participant.connection.PendingAction;
import dev.vwip.participant.connection.RemoteBubble;
import dev.vwip.participant.connection.Reply;
import dev.vwip.table.Table;
import dev.vwip.table.json.BubbleWritten;
import dev.vwip.transport.session.Encoded;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Patch;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import dev.vwip.world.replica.Replica;
import dev.vwip.world.space.Attachment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An object that the participant owns, and keeps alive: it follows it to other bubbles and injects it again where it
 * was lost. Its requests go one at a time, each repeated until some bubble has answered it.
 */
public final class OwnObject {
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

    /** Hears where an object's life goes. */
    interface Observer {
        /** It is in the bubble of this connection. */
        void placed(OwnObject object, Connection connection);

        /** Whether an attached object must wait for its parent before it is injected. If so, it is advanced again later. */
        boolean awaits(OwnObject child, UUID parentId);

        /** It is not at its home, and has probably gone back to this bubble. */
        void returned(OwnObject object, RemoteBubble bubble);

        /** It is not at its home. */
        void missing(OwnObject object);

        /** It is the participant's no longer. If it is {@code lost}, nobody meant that, and no bubble has it. */
        void dropped(OwnObject object, Exception reason, boolean lost);
    }

    /** A modification, or with none an ejection. */
    private record Task(@Nullable Modification change, PendingCall<Void> call) {
        boolean releases() {
            return change == null || change.givesAway();
        }
    }

    private final Observer observer;
    private final OwnPose pose;
    private final PendingCall<Snapshot> injected;
    private final ArrayDeque<Task> tasks = new ArrayDeque<>(1);
    private final List<PendingAction> held = new ArrayList<>();
    private final List<Runnable> successors = new ArrayList<>();
    private Snapshot state;
    private RemoteBubble home;
    private Phase phase = Phase.ABSENT;
    private boolean everPlaced;

    /** Whether the last claim found nothing, so that the object may since have arrived. */
    private boolean missed;

    /** Where to look if it is not at its home. */
    private @Nullable RemoteBubble returnsTo;

    /** The request in flight, or else the last. */
    private PendingCall.Work request = () -> 0;

    private boolean asking;

    /** A change that was sent and not answered. Others may have seen it, so a whole state includes it. */
    private Patch unanswered = Patch.NONE;

    /** Rises when the answer to the request in flight ceases to count. It is still waited for, lest it land late. */
    private int epoch;

    OwnObject(
            Snapshot state, RemoteBubble home, PendingCall<Snapshot> injected, MovingPoses moving, Observer observer) {
        this.state = state;
        this.home = home;
        this.injected = injected;
        this.observer = observer;
        pose = new OwnPose(this, moving, state);
        injected.dependsOn(this::progressAt);
        home.retain();
    }

    public UUID id() {
        return state.id();
    }

    public RemoteBubble home() {
        return home;
    }

    public OwnPose pose() {
        return pose;
    }

    public Snapshot snapshot() {
        return state.withPose(pose.current());
    }

    /** Its home's connection, once it is settled there. */
    public @Nullable Connection placedAt() {
        return phase == Phase.PLACED ? home.joined() : null;
    }

    public boolean isAttached() {
        return Attachment.isSetOn(state);
    }

    /** Whether its pose is the bubble's to work out. It is not while a change that places it waits. */
    boolean followsParent() {
        return isAttached()
                && tasks.stream()
                        .noneMatch(
                                task -> task.change() != null && task.change().place() != null);
    }

    /** The bubbles know where such an object is, so it is never injected again, and no copy of it is ejected. */
    boolean isPersistent() {
        return state.isPersistent();
    }

    boolean isBeingReleased() {
        return tasks.stream().anyMatch(Task::releases);
    }

    /** Runs something once it is the participant's no longer. */
    void whenGone(Runnable successor) {
        successors.add(successor);
    }

    /** The entry under which its home tells of it, once it is settled there. */
    Replica.@Nullable Entry entry() {
        Connection connection = placedAt();
        return connection == null ? null : connection.replica().find(state.id());
    }

    /** Queues a modification, or with none an ejection. A pose takes effect at once, to keep its order among moves. */
    public void enqueue(@Nullable Modification change, PendingCall<Void> call) {
        if (change != null && change.place() != null) {
            pose.set(change.place().apply(pose.current()));
        }
        call.dependsOn(this::progressAt);
        tasks.add(new Task(change, call));
        advance();
    }

    /** Sends an action as soon as the object is in a bubble, since any other would discard it. */
    public void act(PendingAction action) {
        action.call().dependsOn(this::progressAt);
        held.add(action);
        sendHeld();
    }

    private void sendHeld() {
        Connection connection = placedAt();
        // An echo goes only to one who sees the source.
        if (connection != null && (entry() != null || !connection.dialect().isOurs())) {
            held.stream().filter(action -> !action.call().isOver()).forEach(action -> connection.act(action, true));
            held.clear();
        }
    }

    long progressAt() {
        return request.progressAt();
    }

    void perceived(Connection from, Replica.Entry entry) {
        if (!from.bubble().equals(home) || phase != Phase.PLACED) {
            return;
        }
        adopt(entry.snapshot());
        if (from.dialect().isOurs() && !state.ownerId().equals(from.participantId())) {
            release(Failure.UNAUTHORIZED, "the object now belongs to another participant");
        } else {
            pose.perceived();
            sendHeld();
        }
    }

    /** 0.5 cannot say that an object was ejected, but a bubble of ours hides no other from its owner: so it is asked. */
    void vanished(Connection from, boolean ejected, PendingCall<Void> probe) {
        if (!from.equals(placedAt())) {
            return;
        }
        if (ejected) {
            release(Failure.UNKNOWN_ID, "the object has been ejected");
        } else if (from.dialect().isOurs() && tasks.isEmpty()) {
            enqueue(Modification.NONE, probe);
        }
    }

    /** The bubble of this connection has handed it over. */
    void departed(Connection from) {
        List<PendingAction> late = from.withdrawActions(id());
        late.forEach(action -> action.call().dependsOn(this::progressAt));
        held.addAll(0, late);
        restart(Phase.IN_TRANSIT);
    }

    /** Another bubble has handed it to its home, so the news that it left there for that bubble may be still to come. */
    void expectReturn() {
        returnsTo = home;
    }

    void handedOver(Snapshot last, RemoteBubble target) {
        everPlaced = true;
        adopt(last);
        moveTo(target);
    }

    /** A plain bubble sends no table. */
    private void adopt(Snapshot told) {
        boolean sameSchema = told.object().payload().hasSchema()
                && told.object().typeId().equals(state.object().typeId());
        state = told.table() == null && sameSchema ? new Snapshot(told.object(), told.extras(), state.table()) : told;
    }

    void moveTo(RemoteBubble bubble) {
        restart(Phase.DOUBTFUL);
        home.release();
        home = bubble;
        home.retain();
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
                case ABSENT -> {
                    if (isAttached() && observer.awaits(this, state.object().parentId())) {
                        return;
                    }
                    inject(connection);
                }
                case DOUBTFUL ->
                    ask(
                            connection,
                            connection.modification(latest(), Patch.NONE, 0),
                            reply -> claimed(connection, reply));
                default -> start(connection, tasks.element());
            }
        }
    }

    private void ask(Connection connection, Message message, Consumer<Reply> then) {
        ask(connection, message, state.table(), then);
    }

    private void ask(Connection connection, Message message, @Nullable Table table, Consumer<Reply> then) {
        int asked = epoch;
        request = connection.request(Encoded.of(message), state.id(), table, reply -> {
            asking = false;
            if (asked == epoch) {
                then.accept(reply);
            }
            advance();
        });
        asking = true;
    }

    private Snapshot latest() {
        return snapshot().apply(unanswered).withPose(pose.current());
    }

    private void inject(Connection connection) {
        Message injection = connection.injection(everPlaced ? afresh(latest()) : latest());
        pose.injecting();
        ask(connection, injection, reply -> injected(connection, reply));
    }

    /** No bubble takes a participant's word for what only a bubble writes. */
    private static Snapshot afresh(Snapshot state) {
        Table table = state.table();
        if (table == null || !table.hasBubbleWritten()) {
            return state;
        }
        Payload payload = state.object().payload().withData(table.encode(BubbleWritten.reset(table, state.state())));
        return state.with(state.object().withPayload(table.fingerprint(), payload));
    }

    private void injected(Connection connection, Reply reply) {
        if (reply.succeeded()) {
            placed(connection);
        } else if (missed && reply.is(Failure.RESERVED_ID) && isOwnedAt(connection)) {
            phase = Phase.DOUBTFUL;
        } else if (!unanswered.equals(Patch.NONE)) {
            unanswered = Patch.NONE;
        } else {
            drop(reply.failure(everPlaced ? "injecting it again" : injected.name()), everPlaced);
        }
    }

    private boolean isOwnedAt(Connection connection) {
        Replica.Entry entry = connection.replica().find(state.id());
        return entry != null && entry.snapshot().ownerId().equals(connection.participantId());
    }

    private void claimed(Connection connection, Reply reply) {
        // A persistent object that may not be changed just now is there all the same.
        if (reply.succeeded() || (isPersistent() && reply.is(Failure.UNSUPPORTED))) {
            placed(connection);
            Replica.Entry entry = entry();
            if (entry != null) {
                perceived(connection, entry);
            }
        } else if (reply.is(Failure.UNSUPPORTED) && !unanswered.equals(Patch.NONE)) {
            unanswered = Patch.NONE;
        } else {
            missed(reply);
        }
    }

    private void missed(Reply reply) {
        if (isPersistent()) {
            drop(reply.failure("the request"), !isBeingReleased());
            return;
        }
        missed = reply.is(Failure.UNKNOWN_ID);
        RemoteBubble earlier = returnsTo;
        returnsTo = null;
        if (missed && earlier != null && !earlier.equals(home)) {
            observer.returned(this, earlier);
            return;
        }
        if (missed) {
            observer.missing(this);
        }
        if (!isBeingReleased()) {
            phase = Phase.ABSENT;
            return;
        }
        for (Task task : tasks) {
            if (task.change() == null && !reply.is(Failure.UNAUTHORIZED)) {
                task.call().complete(null);
            }
        }
        drop(reply.failure("the request"), false);
    }

    private void placed(Connection connection) {
        phase = Phase.PLACED;
        returnsTo = null;
        everPlaced = true;
        state = state.with(
                state.object().withIdentity(state.id(), state.object().index(), connection.participantId()));
        injected.complete(snapshot());
        sendHeld();
        observer.placed(this, connection);
    }

    private void start(Connection connection, Task task) {
        Modification change = task.change();
        if (change == null) {
            ask(connection, new Mxp.EjectRequest(state.id()), reply -> finished(connection, task, Patch.NONE, reply));
            return;
        }
        try {
            Snapshot current = snapshot();
            Patch patch = change.patch().apply(current, connection.dialect());
            ask(
                    connection,
                    connection.modification(current, patch, change.delayMs()),
                    tableAfter(task),
                    reply -> finished(connection, task, patch, reply));
            unanswered = patch;
        } catch (BadInputException e) {
            tasks.remove().call().fail(e);
        }
    }

    private @Nullable Table tableAfter(Task task) {
        Table named = task.change() == null ? null : task.change().table();
        return named == null ? state.table() : named;
    }

    private void finished(Connection connection, Task task, Patch patch, Reply reply) {
        tasks.remove();
        unanswered = Patch.NONE;
        if (!reply.succeeded()) {
            task.call().fail(reply.failure(task.call().name()));
            if (reply.is(Failure.UNKNOWN_ID) && patch.ownerId() == null) {
                drop(reply.failure("the request"), false);
            }
            return;
        }
        Snapshot changed = state.apply(patch);
        state = new Snapshot(changed.object(), changed.extras(), tableAfter(task));
        task.call().complete(null);
        if (task.change() == null
                || (patch.ownerId() != null && !patch.ownerId().equals(connection.participantId()))) {
            release(Failure.UNKNOWN_ID, "the object is no longer ours");
        }
    }

    private void release(int failureCode, String why) {
        drop(new RefusedException("the request", failureCode, why), false);
    }

    /** It is ours no longer; whatever still waits fails for the given reason. */
    void drop(Exception reason, boolean lost) {
        epoch++;
        phase = Phase.GONE;
        home.release();
        observer.dropped(this, reason, lost);
        injected.fail(reason);
        tasks.forEach(task -> task.call().fail(reason));
        tasks.clear();
        held.forEach(action -> action.call().fail(reason));
        successors.forEach(Runnable::run);
    }
}
