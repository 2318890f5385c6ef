package dev.vwip.capture.inspect;

import dev.vwip.capture.history.BodyReferences;
import dev.vwip.capture.history.BubbleSideView;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.EarlierObjects;
import dev.vwip.capture.history.HistoryView;
import dev.vwip.capture.history.LoggedMessage;
import dev.vwip.capture.history.ObjectDifference;
import dev.vwip.capture.history.ObjectDifference.FieldChange;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.table.Table;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Payload;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plays a bubble's view beside its participants', and finds the spans in which they differ. */
public final class DivergenceFinder {
    private static final FieldChange MISSING = new FieldChange("in view", "no", "yes");
    private static final FieldChange LINGERING = new FieldChange("in view", "yes", "no");
    private static final Set<String> POSE = Set.of("location", "orientation");
    /** An object near the edge of a participant's awareness may rightly be unseen for a while. */
    private static final double SURELY_AWARE = 0.9;
    /** Walking into range changes no object, so all pairs are looked at now and then: at most so many for each message. */
    private static final int PAIRS_PER_MESSAGE = 8;

    private static final long SWEEP_NANOS = 100_000_000;

    private static final Set<MessageType> NEWS = EnumSet.of(
            MessageType.PERCEPTION_EVENT,
            MessageType.ENTITY_PERCEPTION_EVENT,
            MessageType.INJECTION_EVENT,
            MessageType.MODIFICATION_EVENT,
            MessageType.EJECTION_EVENT,
            MessageType.DISAPPEARANCE_EVENT);

    private record Overdue(long handledAt, Divergence span) {}

    /** Takes each span once it has ended. */
    @FunctionalInterface
    public interface Listener {
        void found(Divergence divergence) throws IOException;
    }

    /** One participant's view, and by object and field the spans that are open. */
    private static final class Observer {
        final CapturedPeer peer;
        final HistoryView view;
        final Map<UUID, Map<String, Divergence>> open = new LinkedHashMap<>();
        final Queue<Overdue> overdue = new PriorityQueue<>(Comparator.comparingLong(Overdue::handledAt));

        Observer(CapturedPeer peer, HistoryView view) {
            this.peer = peer;
            this.view = view;
        }
    }

    private final WorldHistory history;
    private final BubbleSideView truth;
    private final Set<CapturedPeer> wanted;
    private final long shortestNanos;
    private final Map<CapturedPeer, Observer> observers = new LinkedHashMap<>();
    private final Map<UUID, Set<Observer>> seenBy = new HashMap<>();
    private final Map<UUID, Boolean> changed = new LinkedHashMap<>();
    private final List<Divergence> ended = new ArrayList<>();
    private long now;
    private long sweptNanos;
    private long sweepCredit;

    /** Spans shorter than {@code shortest} are left out, since every change takes some time to be told. */
    public DivergenceFinder(
            WorldHistory history, CapturedBubble bubble, Collection<CapturedPeer> peers, Duration shortest) {
        this.history = history;
        this.truth = history.start(bubble);
        this.wanted = Set.copyOf(peers);
        this.shortestNanos = shortest.toNanos();
        truth.watch(this::note);
    }

    public void find(Listener listener) throws IOException {
        Deque<CapturedPeer> leaving = truth.viewpoint().participants().stream()
                .sorted(Comparator.comparingLong(CapturedPeer::end))
                .collect(Collectors.toCollection(ArrayDeque::new));
        history.play(truth.viewpoint(), 1, history.messages(), message -> {
            now = message.nanos();
            while (!leaving.isEmpty() && leaving.element().end() <= message.number()) {
                leave(leaving.remove());
            }
            take(message);
            report(listener);
        });
        now = history.durationNanos();
        List.copyOf(observers.keySet()).forEach(this::leave);
        report(listener);
    }

    private void report(Listener listener) throws IOException {
        for (Divergence divergence : ended) {
            listener.found(divergence);
        }
        ended.clear();
    }

    private void note(UUID id, boolean onlyMoved) {
        changed.merge(id, onlyMoved, Boolean::logicalAnd);
    }

    private void take(LoggedMessage message) {
        truth.apply(message);
        changed.forEach((id, onlyMoved) -> {
            for (Observer observer : List.copyOf(onlyMoved ? seenBy.getOrDefault(id, Set.of()) : observers.values())) {
                compare(observer, id, onlyMoved);
            }
        });
        changed.clear();
        CapturedPeer peer = message.peer();
        if (wanted.contains(peer) && peer.isOpenAt(message.number())) {
            Observer observer = observers.computeIfAbsent(peer, this::observer);
            if (peer.joinedEarlier()) {
                followDelivery(observer, message);
            }
            observer.view.apply(message);
            changed.forEach((id, onlyMoved) -> told(observer, id, onlyMoved));
            changed.clear();
        }
        sweepCredit += PAIRS_PER_MESSAGE;
        if (now - sweptNanos >= SWEEP_NANOS && sweepCredit > 0) {
            sweep();
        }
    }

    /** Where an object's state was told before the capture began, there are no values to compare, but news can be late. */
    private void followDelivery(Observer observer, LoggedMessage message) {
        CapturedPeer peer = observer.peer;
        if (message.fromBubble() && NEWS.contains(message.type()) && peer.handledAt(message) > message.number()) {
            int index = new BodyReferences(message.type(), message.body()).index();
            Snapshot told = observer.view.find(index);
            if (told == null || EarlierObjects.isOutline(told.object())) {
                Snapshot object = history.earlierObjects().outline(peer.bubbleAddress(), index);
                FieldChange change = new FieldChange(
                        "delivery", "nothing", message.type() + " #" + Integer.toUnsignedString(message.id()));
                observer.overdue.add(new Overdue(
                        peer.handledAt(message),
                        new Divergence(
                                peer,
                                object.id(),
                                WorldState.name(object),
                                change,
                                message.number(),
                                now,
                                now,
                                false)));
            }
        }
        while (!observer.overdue.isEmpty() && observer.overdue.element().handledAt() <= message.number()) {
            end(observer.overdue.remove().span(), true);
        }
    }

    private Observer observer(CapturedPeer peer) {
        HistoryView view = history.start(peer);
        view.watch(this::note);
        return new Observer(peer, view);
    }

    /** What moves is always a little ahead of what was told, so a pose only counts as wrong while no news of it comes. */
    private void told(Observer observer, UUID id, boolean onlyMoved) {
        if (onlyMoved) {
            close(observer, id, POSE::contains);
        } else if (observer.view.find(id) != null) {
            seenBy.computeIfAbsent(id, key -> new LinkedHashSet<>(2)).add(observer);
        } else {
            unsee(observer, id);
        }
        compare(observer, id, onlyMoved);
    }

    private void unsee(Observer observer, UUID id) {
        seenBy.computeIfPresent(id, (key, seeing) -> seeing.remove(observer) && seeing.isEmpty() ? null : seeing);
    }

    private void sweep() {
        List<Snapshot> objects = truth.objects();
        sweptNanos = now;
        sweepCredit = -(long) objects.size() * observers.size();
        for (Snapshot object : objects) {
            Set<Observer> seeing = seenBy.getOrDefault(object.id(), Collections.emptySet());
            for (Observer observer : observers.values()) {
                if (!seeing.contains(observer)) {
                    compare(observer, object.id(), false);
                }
            }
        }
    }

    private void compare(Observer observer, UUID id, boolean onlyPose) {
        Snapshot told = observer.view.find(id);
        Snapshot held = truth.find(id);
        Map<String, FieldChange> differing = new LinkedHashMap<>();
        differences(observer, told, held, onlyPose).forEach(change -> differing.put(change.field(), change));
        close(observer, id, field -> !differing.containsKey(field) && (!onlyPose || POSE.contains(field)));
        for (FieldChange change : differing.values()) {
            String name = WorldState.name(Objects.requireNonNullElse(held, told));
            long since = observer.peer.extended() || held == null || told == null || POSE.contains(change.field())
                    ? now
                    : Math.max(now, truth.effectiveNanos(id));
            observer.open
                    .computeIfAbsent(id, key -> new LinkedHashMap<>())
                    .putIfAbsent(
                            change.field(),
                            new Divergence(observer.peer, id, name, change, truth.position(), since, since, false));
        }
    }

    private List<FieldChange> differences(
            Observer observer, @Nullable Snapshot told, @Nullable Snapshot held, boolean onlyPose) {
        if (held == null) {
            return told == null || EarlierObjects.isOutline(told.object()) ? List.of() : List.of(LINGERING);
        } else if (told == null) {
            return shouldSee(observer.peer, held) ? List.of(MISSING) : List.of();
        }
        ObjectDifference difference = new ObjectDifference(id -> id).pose(told.object(), held.object(), true);
        if (!onlyPose && !EarlierObjects.isOutline(told.object()) && !EarlierObjects.isOutline(held.object())) {
            difference.object(told, held.ownerId().equals(observer.peer.participantId()) ? held : likeTold(held, told));
            if (observer.peer.extended() && held.extras().changedAt() != 0) {
                difference.extras(told.extras(), held.extras(), name -> name);
            }
        }
        return difference.changes();
    }

    /** Private properties are not told to others. */
    private static Snapshot likeTold(Snapshot held, Snapshot told) {
        Table table = held.table();
        Payload payload = held.object().payload();
        if (table == null || payload.equals(told.object().payload())) {
            return held;
        }
        return held.with(
                held.object().withPayload(held.object().typeId(), payload.withData(table.redact(payload.data()))));
    }

    /** Where the capture lacks the join, the object may have been told before it began. */
    private boolean shouldSee(CapturedPeer peer, Snapshot object) {
        Mxp.JoinResponse welcome = peer.welcome();
        if (welcome == null || object.ownerId().equals(peer.participantId())) {
            return welcome != null;
        }
        Snapshot avatar = truth.find(peer.avatarId());
        if (avatar == null) {
            return false;
        }
        float own = Math.min(avatar.extras().awareness(), welcome.range());
        // vwip announces its range plus the default awareness. The reference announces nothing, and tells everything.
        float beyond = welcome.perceptionRange() - welcome.range();
        double awareness = own > 0 ? own : beyond > 0 ? beyond : Double.POSITIVE_INFINITY;
        return avatar.location().distance(object.location()) < SURELY_AWARE * awareness;
    }

    private void close(Observer observer, UUID id, Predicate<String> fields) {
        Map<String, Divergence> open = observer.open.get(id);
        if (open != null) {
            open.values().stream()
                    .filter(span -> fields.test(span.change().field()))
                    .forEach(span -> end(span, true));
            open.keySet().removeIf(fields);
            if (open.isEmpty()) {
                observer.open.remove(id);
            }
        }
    }

    private void leave(CapturedPeer peer) {
        Observer observer = observers.remove(peer);
        if (observer != null) {
            observer.open.values().forEach(open -> open.values().forEach(span -> end(span, false)));
            observer.overdue.forEach(late -> end(late.span(), false));
            observer.view.objects().forEach(object -> unsee(observer, object.id()));
        }
    }

    private void end(Divergence span, boolean mended) {
        if (now - span.sinceNanos() >= shortestNanos) {
            ended.add(span.ended(now, mended));
        }
    }
}
