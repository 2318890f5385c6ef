package dev.vwip.bubble.authority;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.bubble.fanout.ActionRelay;
import dev.vwip.bubble.journal.Journal;
import dev.vwip.bubble.objects.ObjectChecks;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.io.BadInputException;
import dev.vwip.rules.ObjectDraft;
import dev.vwip.rules.Rule;
import dev.vwip.rules.RuleRefusal;
import dev.vwip.rules.RuleTimer;
import dev.vwip.rules.WorldHandle;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens transactions. One gathers a request and all that the rules do about it, checks everything, and then does it. */
public final class Transactions {
    private static final Duration MAX_DELAY = Duration.ofDays(36_500);

    private final Journal journal;
    private final World<Peer> world;
    private final ObjectChanges changes;
    private final ObjectChecks checks;
    private final ActionRelay actions;
    private final UserRecords records;
    private final PeerRegistry peers;
    private final BubbleClock clock;
    private final RandomGenerator random;
    final TimerQueue timers = new TimerQueue();

    /** The one in which a rule is being called. */
    private @Nullable Transaction current;

    public Transactions(
            World<Peer> world,
            ObjectChanges changes,
            ObjectChecks checks,
            ActionRelay actions,
            UserRecords records,
            PeerRegistry peers,
            BubbleClock clock,
            RandomGenerator random,
            Journal journal) {
        this.journal = journal;
        this.world = world;
        this.changes = changes;
        this.checks = checks;
        this.actions = actions;
        this.records = records;
        this.peers = peers;
        this.clock = clock;
        this.random = random;
    }

    /** The requester may be given objects, even while it is only joining. The id is nil where there is none. */
    Transaction begin(UUID requesterId) {
        return new Transaction(requesterId);
    }

    /**
     * An object that is to be made or changed.
     *
     * @param object null if it is new
     * @param sender who asked for {@code start}, which has been checked; null if a rule began the change
     */
    private record Edit(
            @Nullable WorldObject<Peer> object,
            Snapshot start,
            ObjectDraft draft,
            @Nullable Member sender,
            int delayMs) {}

    final class Transaction implements WorldHandle {
        private final UUID requesterId;
        private final Map<UUID, Edit> edits = new LinkedHashMap<>();
        private final Set<UUID> removed = new LinkedHashSet<>();
        private final Map<String, ObjectNode> openRecords = new LinkedHashMap<>();
        private final List<Runnable> afterwards = new ArrayList<>();
        private @Nullable Rule caller;

        private Transaction(UUID requesterId) {
            this.requesterId = requesterId;
        }

        /** Enters the change that a participant has asked for. */
        ObjectDraft request(Member sender, @Nullable WorldObject<Peer> object, Snapshot checked, int delayMs) {
            Edit edit = new Edit(object, checked, new ObjectDraft(checked), sender, delayMs);
            edits.put(checked.id(), edit);
            return edit.draft();
        }

        /** The object is about to take a movement. A draft of it goes along, unless a rule has put that somewhere. */
        void moved(WorldObject<Peer> object, Pose to) {
            Edit edit = edits.get(object.id());
            if (edit != null
                    && ObjectChanges.samePose(edit.start(), edit.draft().snapshot())) {
                edit.draft().at(to.location()).facing(to.orientation());
            }
        }

        void requestRemoval(UUID id) {
            removed.add(id);
        }

        /** Lends the handle to a rule. Drafts are then read, so that a value that does not fit is that rule's fault. */
        void lend(Rule rule, Runnable call) {
            caller = rule;
            current = this;
            try {
                call.run();
                edits.values().forEach(edit -> edit.draft().snapshot());
            } finally {
                caller = null;
                current = null;
            }
        }

        /** Checks everything, and returns what commits it. Throws {@link Refused} or {@link BadInputException}. */
        Runnable prepare() {
            List<Runnable> steps = new ArrayList<>();
            edits.values().forEach(edit -> steps.add(prepare(edit)));
            removed.forEach(id -> steps.add(() -> changes.remove(id)));
            openRecords.forEach((user, record) -> steps.add(records.prepare(user, record)));
            steps.addAll(afterwards);
            return () -> journal.transact(null, () -> steps.forEach(Runnable::run));
        }

        private Runnable prepare(Edit edit) {
            WorldObject<Peer> object = edit.object();
            Member sender = edit.sender();
            boolean amended = !edit.draft().snapshot().equals(edit.start());
            Snapshot next = sender == null || amended ? checked(edit) : edit.start();
            if (object == null) {
                return () -> changes.create(next, sender == null ? null : edit.start());
            }
            return () -> {
                changes.modify(
                        object,
                        next,
                        edit.delayMs(),
                        sender != null && sender.owns(object) ? edit.start() : object.snapshot());
                if (sender != null && amended) {
                    changes.repeat(sender, object);
                }
            };
        }

        private Snapshot checked(Edit edit) {
            Snapshot next = edit.draft().snapshot();
            UUID ownerId = next.ownerId();
            if (!ownerId.equals(edit.start().ownerId())
                    && !ownerId.equals(peers.self().id())
                    && !peers.hasMember(ownerId)
                    && (ownerId.equals(Ids.NIL) || !ownerId.equals(requesterId))) {
                throw Refused.unknown("participant " + ownerId);
            }
            var unused = new Mxp.PerceptionEvent(next.object()).encode();
            return edit.object() == null
                    ? changes.checkNew(next, this::pending)
                    : changes.checkChange(edit.object(), next, this::pending);
        }

        /** An object as it will be. */
        Optional<Snapshot> pending(UUID id) {
            Edit edit = edits.get(id);
            if (removed.contains(id)) {
                return Optional.empty();
            }
            return edit != null
                    ? Optional.of(edit.draft().snapshot())
                    : Optional.ofNullable(world.find(id)).map(WorldObject::snapshot);
        }

        private Rule requireLent() {
            if (caller == null) {
                throw new IllegalStateException("a WorldHandle is valid only in the call that it was given to");
            }
            return caller;
        }

        @Override
        public BubbleInfo bubble() {
            requireLent();
            return peers.self();
        }

        @Override
        public Instant now() {
            requireLent();
            return Instant.ofEpochSecond(0, clock.now());
        }

        @Override
        public Optional<Snapshot> find(UUID id) {
            requireLent();
            return pending(id);
        }

        @Override
        public List<Snapshot> near(Vec3 point, float metres) {
            requireLent();
            return withPending(world.near(point, metres))
                    .filter(object -> object.location().distance(point) <= metres)
                    .sorted(Comparator.<Snapshot>comparingDouble(
                                    object -> object.location().distance(point))
                            .thenComparing(Snapshot::id))
                    .toList();
        }

        @Override
        public List<Snapshot> ownedBy(UUID ownerId) {
            requireLent();
            return withPending(world.ownedBy(ownerId))
                    .filter(object -> object.ownerId().equals(ownerId))
                    .toList();
        }

        private Stream<Snapshot> withPending(Collection<WorldObject<Peer>> objects) {
            return Stream.concat(objects.stream().map(WorldObject::id), edits.keySet().stream())
                    .distinct()
                    .map(this::pending)
                    .flatMap(Optional::stream);
        }

        @Override
        public ObjectDraft create(String name) {
            return create(Ids.random(random), name);
        }

        @Override
        public ObjectDraft create(UUID id, String name) {
            requireLent();
            if (id.equals(Ids.NIL) || world.find(id) != null || edits.containsKey(id)) {
                throw new RuleRefusal("the id " + id + " is taken");
            }
            ObjectState blank =
                    ObjectState.blank(id).withIdentity(id, 0, peers.self().id());
            return begin(null, new Snapshot(blank, Extras.NONE, null)).name(name);
        }

        @Override
        public ObjectDraft change(UUID id) {
            WorldObject<Peer> object = changeable(id);
            return object == null ? requireNonNull(edits.get(id)).draft() : begin(object, object.snapshot());
        }

        private ObjectDraft begin(@Nullable WorldObject<Peer> object, Snapshot start) {
            Edit edit = new Edit(object, start, new ObjectDraft(start), null, 0);
            edits.put(start.id(), edit);
            return edit.draft();
        }

        /** Throws unless a rule may change the object. Returns null if it already has a draft. */
        private @Nullable WorldObject<Peer> changeable(UUID id) {
            requireLent();
            WorldObject<Peer> object = world.find(id);
            if (removed.contains(id) || (object == null && !edits.containsKey(id))) {
                throw new RuleRefusal("object " + id + " is not in this bubble");
            }
            if (object == null || edits.containsKey(id)) {
                return null;
            }
            if (!changes.isChangeable(object)) {
                throw new RuleRefusal(
                        "'" + object.snapshot().name() + "' lives in a neighbouring bubble, or is on its way there");
            }
            return object;
        }

        @Override
        public void remove(UUID id) {
            changeable(id);
            removed.add(id);
        }

        @Override
        public void act(UUID sourceId, String name, Payload payload) {
            changeable(sourceId);
            Mxp.ActionEvent action = new Mxp.ActionEvent(name, sourceId, 0, payload);
            checks.action(action);
            var unused = action.encode();
            afterwards.add(
                    () -> Optional.ofNullable(world.find(sourceId)).ifPresent(source -> actions.relay(source, action)));
        }

        @Override
        public ObjectNode record(String user) {
            requireLent();
            return openRecords.computeIfAbsent(user, records::read);
        }

        @Override
        public RuleTimer after(Duration delay, Consumer<WorldHandle> task) {
            return schedule(delay, false, task);
        }

        @Override
        public RuleTimer every(Duration period, Consumer<WorldHandle> task) {
            return schedule(period, true, task);
        }

        private RuleTimer schedule(Duration delay, boolean repeats, Consumer<WorldHandle> work) {
            if (delay.isNegative() || (repeats && delay.isZero()) || delay.compareTo(MAX_DELAY) > 0) {
                throw new IllegalArgumentException(
                        "a timer cannot have the " + (repeats ? "period " : "delay ") + delay);
            }
            TimerQueue.Task task =
                    timers.create(requireLent(), work, clock.now() + delay.toNanos(), repeats ? delay.toNanos() : 0);
            afterwards.add(() -> timers.add(task));
            return canceller(task);
        }
    }

    private RuleTimer canceller(TimerQueue.Task task) {
        return () -> {
            if (current == null) {
                throw new IllegalStateException("a timer is cancelled only in a call of a rule or a timer");
            }
            current.afterwards.add(() -> timers.remove(task));
        };
    }
}
