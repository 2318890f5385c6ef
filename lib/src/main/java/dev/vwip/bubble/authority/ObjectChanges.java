package dev.vwip.bubble.authority;

import dev.vwip.bubble.fanout.Announcer;
import dev.vwip.bubble.federation.Ghosts;
import dev.vwip.bubble.objects.Attachments;
import dev.vwip.bubble.objects.ObjectChecks;
import dev.vwip.bubble.objects.PersistentObjects;
import dev.vwip.bubble.objects.WorldEditor;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Pose;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks and makes one change of one object, for a participant or for a rule, and tells an owner that did not ask for it. */
public final class ObjectChanges {
    private final PersistentObjects persistent;
    private final World<Peer> world;
    private final WorldEditor editor;
    private final Announcer announcer;
    private final ObjectChecks checks;
    private final Attachments attachments;
    private final Ghosts ghosts;
    private final Corrections corrections;
    private final PeerRegistry peers;

    public ObjectChanges(
            World<Peer> world,
            WorldEditor editor,
            Announcer announcer,
            ObjectChecks checks,
            Attachments attachments,
            Ghosts ghosts,
            Corrections corrections,
            PeerRegistry peers,
            PersistentObjects persistent) {
        this.persistent = persistent;
        this.world = world;
        this.editor = editor;
        this.announcer = announcer;
        this.checks = checks;
        this.attachments = attachments;
        this.ghosts = ghosts;
        this.corrections = corrections;
        this.peers = peers;
    }

    /** Whether an object lives here, and its state has not been offered to a neighbour. */
    boolean isChangeable(WorldObject<Peer> object) {
        return object.isLocal()
                && persistent.leavingFor(object) == null
                && peers.links().stream().noneMatch(link -> link.isOffered(object));
    }

    /** Throws {@link Refused} unless the bubble can take a new object, and returns it at its parent if it is attached. */
    Snapshot checkNew(Snapshot state, Function<UUID, Optional<Snapshot>> find) {
        checks.object(state);
        checks.room();
        checks.room(state.ownerId());
        checks.sensor(state);
        checks.memory(state, world.find(state.id()));
        return attachments.placed(null, persistent.admitted(state), find);
    }

    /** The same for an object's next state. */
    Snapshot checkChange(WorldObject<Peer> object, Snapshot next, Function<UUID, Optional<Snapshot>> find) {
        ObjectState before = object.snapshot().object();
        boolean hadSchema = before.payload().hasSchema();
        if (hadSchema != next.object().payload().hasSchema()
                || (hadSchema && !before.typeId().equals(next.object().typeId()))) {
            throw Refused.invalid("an object's schema cannot change while it lives: eject it and inject it again");
        }
        checks.object(next, object.snapshot());
        if (!next.ownerId().equals(object.ownerId())) {
            checkGift(object, next);
        } else if (object.snapshot().extras().awareness() == 0) {
            checks.sensor(next);
        }
        checks.memory(next, object);
        return attachments.placed(object, persistent.admitted(next), find);
    }

    private void checkGift(WorldObject<Peer> object, Snapshot next) {
        Member owner = peers.member(object.ownerId());
        if (owner != null && owner.avatarId().equals(object.id())) {
            throw Refused.unauthorized("an avatar cannot be given away");
        }
        checks.gift(object, next);
    }

    /** {@code believed} is the state that the object's owner asked for; null if it did not ask. */
    void create(Snapshot state, @Nullable Snapshot believed) {
        long floor = Math.max(ghosts.floor(state.id()), state.extras().changedAt());
        ghosts.forget(state.id());
        WorldObject<Peer> object = editor.place(editor.stamped(state, floor), true, true, 0);
        if (believed == null || !believed.ownerId().equals(state.ownerId())) {
            tellReceiver(object);
        } else if (!samePose(believed, state) && !attachments.isAttached(object)) {
            corrections.correct(object);
        }
    }

    /** {@code believed} is the state that the object's owner takes it to have. */
    void modify(WorldObject<Peer> object, Snapshot next, int delayMs, Snapshot believed) {
        UUID formerOwnerId = object.ownerId();
        boolean wasAttached = attachments.isAttached(object);
        editor.modify(object, next, delayMs);
        if (!next.ownerId().equals(formerOwnerId)) {
            world.given(object, formerOwnerId);
            tellReceiver(object);
        } else if (!attachments.isAttached(object) && (wasAttached || !samePose(believed, next))) {
            corrections.correct(object);
        }
    }

    /** Tells a sender the whole state, since it has applied its own change and that is not what happened. */
    void repeat(Member sender, WorldObject<Peer> object) {
        announcer.repeat(sender, object);
    }

    void remove(UUID id) {
        WorldObject<Peer> object = world.find(id);
        if (object != null && object.isLocal()) {
            ghosts.removeLocal(object, true);
        }
    }

    private void tellReceiver(WorldObject<Peer> object) {
        Member receiver = peers.member(object.ownerId());
        if (receiver != null) {
            receiver.receive(object.snapshot(), peers.self());
        }
    }

    static boolean samePose(Snapshot a, Snapshot b) {
        return poseOf(a).sameAs(poseOf(b));
    }

    static Pose poseOf(Snapshot state) {
        return new Pose().set(state.location(), state.object().orientation());
    }
}
