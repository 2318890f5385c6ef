package dev.vwip.bubble;

import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.Viewer;
import dev.vwip.world.space.WorldObject;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A participant that has joined. */
final class Member extends Peer {
    final UUID id;
    final UUID avatarId;
    final String identifier;
    final boolean daemon;
    final Viewer<Peer> viewer;
    private boolean leaving;

    Member(Parts bubble, Session session, Mxp.JoinRequest join, UUID id, UUID avatarId, boolean daemon) {
        super(bubble, session, join.program().extended());
        this.id = id;
        this.avatarId = avatarId;
        this.identifier = join.identifier();
        this.daemon = daemon;
        this.viewer = bubble.world.addParticipant(this, id, avatarId);
    }

    @Override
    Vec3 outward(Vec3 location) {
        return location;
    }

    @Override
    void handle(Request request) {
        Message message = request.message();
        switch (message.type()) {
            case INJECT_REQUEST ->
                bubble.commands.inject(this, request, ((Mxp.InjectRequest) message).object(), Extras.NONE);
            case ENTITY_INJECT_REQUEST -> {
                Extension.EntityInjectRequest inject = (Extension.EntityInjectRequest) message;
                bubble.commands.inject(this, request, inject.object(), inject.extras());
            }
            case MODIFY_REQUEST -> bubble.commands.replace(this, request, ((Mxp.ModifyRequest) message).object());
            case PATCH_REQUEST -> bubble.commands.patch(this, request, (Extension.PatchRequest) message);
            case EJECT_REQUEST -> bubble.commands.eject(this, request, ((Mxp.EjectRequest) message).objectId());
            case SCHEMA_TABLE -> bubble.schemas.take(this, ((Extension.SchemaTable) message).table());
            case ACTION_EVENT -> act((Mxp.ActionEvent) message);
            case OWNED_ACTION_EVENT -> act(((Extension.OwnedActionEvent) message).action());
            case TELEMETRY_EVENT -> {
                Extension.TelemetryEvent frame = (Extension.TelemetryEvent) message;
                bubble.actions.relay(controlled(bubble.world.find(frame.objectIndex())), frame);
            }
            case LEAVE_REQUEST -> {
                session.sendUnguaranteed(Encoded.of(new Mxp.LeaveResponse(request.id(), Failure.NONE)));
                leaving = true;
                session.close();
            }
            default -> bubble.counters.add(Counter.UNKNOWN_TYPE);
        }
    }

    private void act(Mxp.ActionEvent action) {
        bubble.actions.relay(controlled(bubble.world.find(action.sourceObjectId())), action);
    }

    /** The object, if it lives here and this participant may act through it. */
    WorldObject<Peer> controlled(@Nullable WorldObject<Peer> object) {
        if (object == null) {
            throw Refused.unknown("the object");
        }
        if (!daemon && !object.ownerId().equals(id)) {
            throw Refused.unauthorized("the object belongs to another participant");
        }
        if (!object.isLocal()) {
            throw new Refused(
                    Failure.UNKNOWN_ID, Counter.REFUSED_UNKNOWN_ID, "the object lives in a neighbouring bubble");
        }
        bubble.arrivals.claim(object, this);
        return object;
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        WorldObject<Peer> object = bubble.world.find(objectIndex);
        if (object == null || !object.isLocal()) {
            bubble.counters.add(Counter.REFUSED_UNKNOWN_ID);
        } else if (!daemon && !object.ownerId().equals(id)) {
            bubble.counters.add(Counter.REFUSED_UNAUTHORIZED);
        } else if (!pose.isFinite()) {
            bubble.counters.add(Counter.REFUSED_NOT_FINITE);
        } else if (object.takesPose(session, packet)) {
            bubble.arrivals.claim(object, this);
            bubble.world.move(object, pose, bubble.now);
        }
    }

    @Override
    public void onEnd(Session.End end) {
        bubble.admission.left(this, leaving ? "left" : Parts.describe(end));
    }
}
