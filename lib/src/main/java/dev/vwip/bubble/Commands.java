package dev.vwip.bubble;

import dev.vwip.table.Table;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** INJECT, MODIFY, EJECT and EXAMINE. Each checks everything, then answers, then changes the world. */
final class Commands {
    private static final long MAX_DELAY_MS = 3_600_000;

    private final Parts bubble;

    Commands(Parts bubble) {
        this.bubble = bubble;
    }

    void inject(Member member, Request request, ObjectState object, Extras asked) {
        WorldObject<Peer> existing = bubble.world.find(object.id());
        if (object.id().equals(Ids.NIL) || (existing != null && !mayReplace(member, existing))) {
            throw Refused.inUse(object.id());
        }
        String username = object.id().equals(member.avatarId) ? member.identifier : "";
        Extras extras = new Extras(asked.contentUrl(), asked.awareness(), username, asked.metadata(), 0);
        Snapshot state = new Snapshot(object.withIdentity(object.id(), 0, member.id), extras, table(member, object));
        bubble.checks.object(state);
        bubble.checks.room();
        bubble.checks.room(member.id);
        bubble.checks.sensor(state);
        request.succeed();
        long floor = bubble.ghosts.floor(state.id());
        bubble.ghosts.forget(state.id());
        bubble.place(bubble.stamped(state, floor), true, true, 0);
    }

    /** The owner has the last word on where its object is, over a ghost or a handover that it never heard of. */
    private boolean mayReplace(Member member, WorldObject<Peer> existing) {
        return existing.ownerId().equals(member.id) && (!existing.isLocal() || bubble.arrivals.isWaiting(existing));
    }

    private @Nullable Table table(Member member, ObjectState object) {
        Table table = object.payload().hasSchema() ? bubble.schemas.find(member, object.typeId()) : null;
        if (table == null && object.payload().hasSchema()) {
            throw Refused.invalid("the bubble has no decoder table with the fingerprint " + object.typeId());
        }
        return table;
    }

    /** 0.5's MODIFY. A nil owner keeps the owner, and a request that was overtaken by a later one changes nothing. */
    void replace(Member member, Request request, ObjectState asked) {
        WorldObject<Peer> object = member.controlled(bubble.world.find(asked.id()));
        if (bubble.departures.defers(object, request)) {
            return;
        }
        UUID ownerId = asked.ownerId().equals(Ids.NIL) ? object.ownerId() : asked.ownerId();
        Snapshot next = object.snapshot().with(asked.withIdentity(asked.id(), object.index(), ownerId));
        check(object, next);
        request.succeed();
        if (object.takesState(member.session, request.packet())) {
            modify(request, object, next, true, 0);
        }
    }

    void patch(Member member, Request request, Extension.PatchRequest asked) {
        WorldObject<Peer> object = member.controlled(bubble.world.find(asked.objectId()));
        if (bubble.departures.defers(object, request)) {
            return;
        }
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
        bubble.checks.object(next);
        boolean given = !next.ownerId().equals(object.ownerId());
        if (given) {
            checkGift(object, next.ownerId());
        }
        if (given || object.snapshot().extras().awareness() == 0) {
            bubble.checks.sensor(next);
        }
    }

    private void checkGift(WorldObject<Peer> object, UUID receiverId) {
        if (!bubble.members.containsKey(receiverId)) {
            throw Refused.unknown("participant " + receiverId);
        }
        Member owner = bubble.members.get(object.ownerId());
        if (owner != null && owner.avatarId.equals(object.id())) {
            throw Refused.unauthorized("an avatar cannot be given away");
        }
        bubble.checks.room(receiverId);
    }

    private void modify(Request request, WorldObject<Peer> object, Snapshot asked, boolean hasPose, int delayMs) {
        boolean overtaken = hasPose && !object.takesPose(request.peer().session, request.packet());
        Member receiver = asked.ownerId().equals(object.ownerId()) ? null : bubble.members.get(asked.ownerId());
        bubble.modify(object, overtaken ? asked.withPose(object.pose()) : asked, delayMs);
        if (receiver != null && receiver.extended) {
            Snapshot state = object.snapshot();
            receiver.session.send(
                    new Extension.EntityHandoverEvent(bubble.self.id(), bubble.self, state.object(), state.extras()),
                    request.lane());
        }
    }

    void eject(Member member, Request request, UUID id) {
        WorldObject<Peer> object = member.controlled(bubble.world.find(id));
        if (!bubble.departures.defers(object, request)) {
            request.succeed();
            bubble.removeLocal(object, true);
        }
    }

    /** By id, or by index where the id is nil. A neighbour's object is answered from its ghost, which is whole. */
    void examine(Request request, Mxp.ExamineRequest asked) {
        WorldObject<Peer> object = asked.objectId().equals(Ids.NIL)
                ? bubble.world.find(asked.objectIndex())
                : bubble.world.find(asked.objectId());
        if (object == null) {
            throw Refused.unknown("the object");
        }
        Peer peer = request.peer();
        Snapshot state = object.snapshot();
        ObjectState outward = peer.outward(state.object());
        peer.supply(state.table());
        peer.session.send(
                peer.extended
                        ? new Extension.ExaminationEvent(request.id(), Failure.NONE, outward, state.extras())
                        : new Mxp.ExamineResponse(request.id(), Failure.NONE, outward),
                Session.laneOf(object.id()));
    }
}
