package dev.vwip.bubble.objects;

import static java.util.Objects.requireNonNull;

import dev.vwip.bubble.Row;
import dev.vwip.bubble.Storage;
import dev.vwip.bubble.journal.Journal;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Patch;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes each change of a persistent object to the {@link Journal}, and gives such objects back to users who return. */
public final class PersistentObjects implements WorldEditor.Listener, Chore {
    /** How often movers are written. It leaves most of the promised second to the disk. */
    private static final long MOVEMENT_NANOS = 250_000_000;

    private final World<Peer> world;
    private final WorldEditor editor;
    private final PeerRegistry peers;
    private final Journal journal;
    private final BubbleClock clock;
    private final Custody custody;
    private final Set<WorldObject<Peer>> moved = new LinkedHashSet<>();

    /** The objects that a neighbour may or may not have taken, each with that neighbour's id. */
    private final Map<UUID, UUID> leaving = new LinkedHashMap<>();

    /** Whether the edit in hand leaves the storage as it is. */
    private boolean unrecorded;

    private long movementDueAt;

    public PersistentObjects(
            World<Peer> world, WorldEditor editor, PeerRegistry peers, Journal journal, BubbleClock clock) {
        this.world = world;
        this.editor = editor;
        this.peers = peers;
        this.journal = journal;
        this.clock = clock;
        custody = new Custody(world, peers);
    }

    /** Puts a stored object into the world. */
    public void restore(Row.StoredObject row) {
        custody.note(row.state().ownerId(), row.user());
        if (row.leavingFor() != null) {
            leaving.put(row.state().id(), row.leavingFor());
        }
        editor.restore(row.state());
    }

    /** A state as the bubble can have it. Without a storage, what a rule makes persistent is an ordinary object. */
    public Snapshot admitted(Snapshot state) {
        if (!state.isPersistent()) {
            return state;
        }
        if (!state.extras().username().isEmpty()) {
            throw Refused.invalid("an avatar cannot be persistent");
        }
        return journal.hasStorage() ? state : state.apply(Patch.ofMetadata("{\"" + Snapshot.PERSISTENT + "\":null}"));
    }

    /** Throws {@link Refused} if a peer's change would have to be stored, and cannot be. Null stands for no object. */
    public void check(@Nullable Snapshot before, @Nullable Snapshot after) {
        if ((isPersistent(before) || isPersistent(after)) && !Objects.equals(before, after)) {
            journal.requireWritable();
        }
    }

    private static boolean isPersistent(@Nullable Snapshot state) {
        return state != null && state.isPersistent();
    }

    @Override
    public void changing(@Nullable Snapshot before, @Nullable Snapshot after) {
        if (unrecorded || !journal.hasStorage()) {
            return;
        }
        Row.StoredObject old = before != null && before.isPersistent() ? row(before) : null;
        Row.StoredObject next = after != null && after.isPersistent() ? row(after) : null;
        Runnable undo = () -> undo(before, after, old == null ? null : old.user());
        if (next != null) {
            journal.change(
                    new Storage.Write(next, false), Session.laneOf(next.state().id()), undo);
        } else if (old != null && leaving.remove(old.state().id()) != null) {
            journal.write(new Storage.Write(old, true));
        } else if (old != null) {
            journal.change(
                    new Storage.Write(old, true), Session.laneOf(old.state().id()), undo);
        } else if (journal.isInTransaction()) {
            journal.alongside(undo);
        }
    }

    private Row.StoredObject row(Snapshot state) {
        return new Row.StoredObject(state, custody.userOf(state.ownerId()), leaving.get(state.id()));
    }

    /** Movements since the change are kept. An object that is not persistent stays gone if its owner has left. */
    private void undo(@Nullable Snapshot before, @Nullable Snapshot after, @Nullable String user) {
        WorldObject<Peer> object =
                world.find(requireNonNull(before == null ? after : before).id());
        WorldObject<Peer> local = object != null && object.isLocal() ? object : null;
        if (before == null
                || !(before.isPersistent() || peers.hasMember(before.ownerId()) || peers.isSelf(before.ownerId()))) {
            if (local != null) {
                editor.remove(local, false);
            }
            return;
        }
        custody.note(before.ownerId(), user);
        if (after == null) {
            local = editor.place(editor.stamped(before, before.extras().changedAt()), true, false, 0);
        } else if (local != null) {
            boolean samePose = before.location().equals(after.location())
                    && before.object().orientation().equals(after.object().orientation());
            editor.modify(
                    local,
                    (samePose ? before.withPose(local.pose()) : before)
                            .withChangedAt(local.snapshot().extras().changedAt()),
                    0);
        }
        if (local != null
                && (after == null || !after.ownerId().equals(before.ownerId()) || !peers.hasMember(before.ownerId()))) {
            giveBack(local);
        }
    }

    public void moved(WorldObject<Peer> object) {
        if (object.isKept()) {
            moved.add(object);
        }
    }

    @Override
    public void removed(WorldObject<Peer> object, boolean ejected) {
        moved.remove(object);
    }

    @Override
    public boolean isBusy() {
        return !moved.isEmpty();
    }

    @Override
    public void run() {
        if (clock.now() >= movementDueAt) {
            writeMovers();
        }
    }

    public void writeMovers() {
        movementDueAt = clock.now() + MOVEMENT_NANOS;
        moved.stream().filter(WorldObject::isKept).forEach(this::write);
        moved.clear();
    }

    private void write(WorldObject<Peer> object) {
        journal.write(new Storage.Write(row(object.snapshot()), false));
    }

    /** A user's newest session has the user's objects. */
    public void joined(Member member) {
        custody.objectsOf(member.identifier()).forEach(object -> give(object, member));
    }

    /** Another session of the same user, if there is one, has them from now on. */
    public void left(Member member) {
        List<WorldObject<Peer>> objects = custody.objectsOf(member.identifier());
        objects.removeIf(object -> peers.hasMember(object.ownerId()));
        if (!objects.isEmpty()) {
            custody.sessionOf(member.identifier()).ifPresent(heir -> objects.forEach(object -> give(object, heir)));
        }
    }

    /** Tells an object's user, if here, that it is theirs. */
    public void giveBack(WorldObject<Peer> object) {
        Member owner = peers.member(object.ownerId());
        Optional.ofNullable(owner)
                .or(() -> Optional.ofNullable(userOf(object)).flatMap(custody::sessionOf))
                .ifPresent(member -> give(object, member));
    }

    /** The user is the same, so there is nothing to store. An object that is leaving must stay just as it was offered. */
    private void give(WorldObject<Peer> object, Member member) {
        if (leaving.containsKey(object.id())) {
            return;
        }
        Snapshot state = object.snapshot();
        custody.note(member.id(), member.identifier());
        unrecorded = true;
        try {
            editor.modify(object, state.with(state.object().withIdentity(state.id(), object.index(), member.id())), 0);
        } finally {
            unrecorded = false;
        }
        member.receive(object.snapshot(), peers.self());
    }

    public @Nullable String userOf(WorldObject<Peer> object) {
        return custody.userOf(object.ownerId());
    }

    /** An object of this user is about to come from a neighbour. */
    public void expect(UUID ownerId, String user) {
        custody.note(ownerId, user);
    }

    /** Stores that an object is offered to a neighbour. It ends with the object's going, or with {@link #stay}. */
    public void leave(WorldObject<Peer> object, UUID neighbourId) {
        leaving.put(object.id(), neighbourId);
        write(object);
    }

    public void stay(WorldObject<Peer> object) {
        if (leaving.remove(object.id()) != null) {
            write(object);
            if (!peers.hasMember(object.ownerId())) {
                giveBack(object);
            }
        }
    }

    /** The neighbour that an object is offered to. */
    public @Nullable UUID leavingFor(WorldObject<Peer> object) {
        return leaving.isEmpty() ? null : leaving.get(object.id());
    }

    public List<WorldObject<Peer>> leavingFor(UUID neighbourId) {
        return leaving.entrySet().stream()
                .filter(entry -> entry.getValue().equals(neighbourId))
                .map(entry -> requireNonNull(world.find(entry.getKey())))
                .toList();
    }
}
