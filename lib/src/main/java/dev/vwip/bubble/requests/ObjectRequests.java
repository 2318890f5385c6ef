package dev.vwip.bubble.requests;

import dev.vwip.bubble.authority.ObjectAuthority;
import dev.vwip.bubble.federation.Arrivals;
import dev.vwip.bubble.objects.Attachments;
import dev.vwip.bubble.objects.PersistentObjects;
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
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Patch;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.Attachment;
import dev.vwip.world.space.World;
import dev.vwip.world.space.WorldObject;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** INJECT, MODIFY, EJECT and EXAMINE. Each checks everything, then answers, then changes the world. */
public final class ObjectRequests {
    private static final long MAX_DELAY_MS = 3_600_000;

    private final PersistentObjects persistent;
    private final World<Peer> world;
    private final ObjectAuthority authority;
    private final Attachments attachments;
    private final SchemaRegistry schemas;
    private final PeerRegistry peers;
    private final Arrivals arrivals;

    public ObjectRequests(
            World<Peer> world,
            ObjectAuthority authority,
            Attachments attachments,
            SchemaRegistry schemas,
            PeerRegistry peers,
            Arrivals arrivals,
            PersistentObjects persistent) {
        this.persistent = persistent;
        this.world = world;
        this.authority = authority;
        this.attachments = attachments;
        this.schemas = schemas;
        this.peers = peers;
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
        persistent.check(null, state);
        carryOut(request, authority.inject(member, state));
        if (!peers.hasMember(object.ownerId())) {
            member.setAlias(object.ownerId());
        }
    }

    private static void carryOut(Request request, Runnable commit) {
        request.succeed();
        commit.run();
    }

    /** The owner has the last word on where an object is that no store keeps, over a ghost or a handover that it never heard of. */
    private boolean mayReplace(Member member, WorldObject<Peer> existing) {
        return member.owns(existing)
                && !existing.snapshot().isPersistent()
                && (!existing.isLocal() || arrivals.isWaiting(existing));
    }

    private @Nullable Table table(Member member, ObjectState object) {
        Table table = object.payload().hasSchema() ? schemas.find(member.tables(), object.typeId()) : null;
        if (table == null && object.payload().hasSchema()) {
            throw Refused.invalid("the bubble has no decoder table with the fingerprint " + object.typeId());
        }
        return table;
    }

    /** 0.5's MODIFY. A nil or made-up owner keeps the owner, and a request that was overtaken changes nothing. */
    void replace(Member member, Request request, WorldObject<Peer> object, ObjectState asked) {
        boolean keeps = asked.ownerId().equals(Ids.NIL)
                || (asked.ownerId().equals(member.alias()) && !peers.hasMember(member.alias()));
        UUID ownerId = keeps ? object.ownerId() : asked.ownerId();
        if (object.takesState(member, member.position(request.packet()))) {
            modify(
                    member,
                    request,
                    object,
                    object.snapshot().with(asked.withIdentity(asked.id(), object.index(), ownerId)),
                    true,
                    0);
        } else {
            request.succeed();
        }
    }

    void patch(Member member, Request request, WorldObject<Peer> object, Extension.PatchRequest asked) {
        if (Integer.toUnsignedLong(asked.delayMs()) > MAX_DELAY_MS) {
            throw Refused.invalid("a change takes effect within an hour");
        }
        Snapshot next = object.snapshot().apply(asked.patch());
        if (isUpgrade(object, next.object(), asked.patch())) {
            upgrade(member, request, object, next);
            return;
        }
        boolean hasPose = asked.patch().location() != null || asked.patch().orientation() != null;

        if (hasPose
                && attachments.isAttached(object)
                && Objects.equals(Attachment.of(next), Attachment.of(object.snapshot()))) {
            throw Refused.invalid("the object moves with its parent: attach it anew, or detach it");
        }
        modify(member, request, object, next, hasPose, asked.delayMs());
    }

    /** Only a persistent object may change its schema, and nothing else with it. */
    private static boolean isUpgrade(WorldObject<Peer> object, ObjectState next, Patch patch) {
        return patch.typeId() != null
                && object.isKept()
                && next.payload().hasSchema()
                && !next.typeId().equals(object.snapshot().object().typeId())
                && patch.equals(Patch.ofPayload(next.typeId(), next.payload()));
    }

    private void upgrade(Member member, Request request, WorldObject<Peer> object, Snapshot patched) {
        if (!member.owns(object)) {
            throw Refused.unauthorized("only its owner can give an object another schema");
        }
        Snapshot next = new Snapshot(patched.object(), patched.extras(), table(member, patched.object()));
        persistent.check(object.snapshot(), next);
        carryOut(request, authority.upgrade(member, object, next));
    }

    private void modify(
            Member member, Request request, WorldObject<Peer> object, Snapshot next, boolean hasPose, int delayMs) {
        if (!next.ownerId().equals(object.ownerId()) && !peers.hasMember(next.ownerId())) {
            throw Refused.unknown("participant " + next.ownerId());
        }
        persistent.check(object.snapshot(), next);
        carryOut(
                request,
                authority.modify(member, object, next, hasPose ? member.position(request.packet()) : null, delayMs));
    }

    void eject(Member member, Request request, WorldObject<Peer> object) {
        persistent.check(object.snapshot(), null);
        carryOut(request, authority.eject(member, object));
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

    /** By id, or by index where the id is nil. A neighbour's object is answered from its ghost. */
    void examine(Request request, Mxp.ExamineRequest asked) {
        WorldObject<Peer> object =
                asked.objectId().equals(Ids.NIL) ? world.find(asked.objectIndex()) : world.find(asked.objectId());
        if (object == null) {
            throw Refused.unknown("the object");
        }
        Peer peer = request.peer();
        peer.send(
                peer.supply(object.table()).examination(request.id(), peer.outward(peer.shown(object.snapshot()))),
                Session.laneOf(object.id()));
    }
}
