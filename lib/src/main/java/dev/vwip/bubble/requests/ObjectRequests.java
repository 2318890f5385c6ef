package dev.vwip.bubble.requests;

import dev.vwip.bubble.federation.Arrivals;
import dev.vwip.bubble.federation.Ghosts;
import dev.vwip.bubble.objects.ObjectChecks;
import dev.vwip.bubble.objects.WorldEditor;
import dev.vwip.bubble.peer.Member;
import dev.vwip.bubble.peer.Peer;
import dev.vwip.bubble.peer.PeerRegistry;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.bubble.peer.Request;
import dev.vwip.bubble.peer.SchemaRegistry;
import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** INJECT, MODIFY, EJECT and EXAMINE. Each checks everything, then answers, then changes the world. */
public final class ObjectRequests {
    private static final long MAX_DELAY_MS = 3_600_000;

    private final World<Peer> world;
    private final WorldEditor editor;
    private final ObjectChecks checks;
    private final SchemaRegistry schemas;
    private final PeerRegistry peers;
    private final Ghosts ghosts;
    private final Arrivals arrivals;

    public ObjectRequests(
            World<Peer> world,
            WorldEditor editor,
            ObjectChecks checks,
            SchemaRegistry schemas,
            PeerRegistry peers,
            Ghosts ghosts,
            Arrivals arrivals) {
        this.world = world;
        this.editor = editor;
        this.checks = checks;
        this.schemas = schemas;
        this.peers = peers;
        this.ghosts = ghosts;
        this.arrivals = arrivals;
    }

    void inject(Member member, Request request, ObjectState object, Extras asked) {
        WorldObject<Peer> existing = world.find(object.id());
        if (object.id().equals(Ids.NIL) || (existing != null && !mayReplace(member, existing))) {
            throw Refused.inUse(object.id());
        }
        String username = object.id().equals(member.avatarId()) ? member.identifier() : "";
        Extras extras = new Extras(asked.contentUrl(), asked.awareness(), username, asked.metadata(), 0);
        Snapshot state = new Snapshot(object.withIdentity(object.id(), 0, member.id()), extras, table(member, object));
        checks.object(state);
        checks.room();
        checks.room(member.id());
        checks.sensor(state);
        checks.memory(state, existing);
        request.succeed();
        long floor = ghosts.floor(state.id());
        ghosts.forget(state.id());
        editor.place(editor.stamped(state, floor), true, true, 0);
    }

    /** The owner has the last word on where its object is, over a ghost or a handover that it never heard of. */
    private boolean mayReplace(Member member, WorldObject<Peer> existing) {
        return member.owns(existing) && (!existing.isLocal() || arrivals.isWaiting(existing));
    }

    private @Nullable Table table(Member member, ObjectState object) {
        Table table = object.payload().hasSchema() ? schemas.find(member, object.typeId()) : null;
        if (table == null && object.payload().hasSchema()) {
            throw Refused.invalid("the bubble has no decoder table with the fingerprint " + object.typeId());
        }
        return table;
    }

    /** 0.5's MODIFY. A nil owner keeps the owner, and a request that was overtaken by a later one changes nothing. */
    void replace(Request request, WorldObject<Peer> object, ObjectState asked) {

        UUID ownerId = asked.ownerId().equals(Ids.NIL) ? object.ownerId() : asked.ownerId();
        Snapshot next = object.snapshot().with(asked.withIdentity(asked.id(), object.index(), ownerId));
        check(object, next);
        request.succeed();
        if (object.takesState(request.peer(), request.peer().position(request.packet()))) {
            modify(request, object, next, true, 0);
        }
    }

    void patch(Request request, WorldObject<Peer> object, Extension.PatchRequest asked) {

        if (Integer.toUnsignedLong(asked.delayMs()) > MAX_DELAY_MS) {
            throw Refused.invalid("a change takes effect within an hour");
        }
        Snapshot next = object.snapshot().apply(asked.patch());
        check(object, next);
        request.succeed();
        modify(
                request,
                object,
                next,
                asked.patch().location() != null || asked.patch().orientation() != null,
                asked.delayMs());
    }

    private void check(WorldObject<Peer> object, Snapshot next) {
        ObjectState before = object.snapshot().object();
        boolean hadSchema = before.payload().hasSchema();
        if (hadSchema != next.object().payload().hasSchema()
                || (hadSchema && !before.typeId().equals(next.object().typeId()))) {
            throw Refused.invalid("an object's schema cannot change while it lives: eject it and inject it again");
        }
        checks.object(next);
        checks.memory(next, object);
        boolean given = !next.ownerId().equals(object.ownerId());
        if (given) {
            checkGift(object, next.ownerId());
        }
        if (given || object.snapshot().extras().awareness() == 0) {
            checks.sensor(next);
        }
    }

    private void checkGift(WorldObject<Peer> object, UUID receiverId) {
        if (!peers.hasMember(receiverId)) {
            throw Refused.unknown("participant " + receiverId);
        }
        Member owner = peers.member(object.ownerId());
        if (owner != null && owner.avatarId().equals(object.id())) {
            throw Refused.unauthorized("an avatar cannot be given away");
        }
        checks.room(receiverId);
    }

    private void modify(Request request, WorldObject<Peer> object, Snapshot asked, boolean hasPose, int delayMs) {
        boolean overtaken =
                hasPose && !object.takesPose(request.peer(), request.peer().position(request.packet()));
        Member receiver = asked.ownerId().equals(object.ownerId()) ? null : peers.member(asked.ownerId());
        editor.modify(object, overtaken ? asked.withPose(object.pose()) : asked, delayMs);
        if (receiver != null && receiver.dialect().has(MessageType.ENTITY_HANDOVER_EVENT)) {
            Snapshot state = object.snapshot();
            receiver.send(
                    new Extension.EntityHandoverEvent(peers.self().id(), peers.self(), state.object(), state.extras()),
                    request.lane());
        }
    }

    void eject(Request request, WorldObject<Peer> object) {
        request.succeed();
        ghosts.removeLocal(object, true);
    }

    /** The object, if it lives here and the participant may act through it. */
    WorldObject<Peer> controlled(Member member, @Nullable WorldObject<Peer> object) {
        if (object == null) {
            throw Refused.unknown("the object");
        }
        if (!member.controls(object)) {
            throw Refused.unauthorized("the object belongs to another participant");
        }
        if (!object.isLocal()) {
            throw new Refused(
                    Failure.UNKNOWN_ID, Counter.REFUSED_UNKNOWN_ID, "the object lives in a neighbouring bubble");
        }
        arrivals.claim(object, member);
        return object;
    }

    /** By id, or by index where the id is nil. A neighbour's object is answered from its ghost, which is whole. */
    void examine(Request request, Mxp.ExamineRequest asked) {
        WorldObject<Peer> object =
                asked.objectId().equals(Ids.NIL) ? world.find(asked.objectIndex()) : world.find(asked.objectId());
        if (object == null) {
            throw Refused.unknown("the object");
        }
        Peer peer = request.peer();
        peer.send(
                peer.supply(object.table()).examination(request.id(), peer.outward(object.snapshot())),
                Session.laneOf(object.id()));
    }
}
