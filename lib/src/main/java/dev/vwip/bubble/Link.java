package dev.vwip.bubble;

import dev.vwip.table.Table;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Vec3;
import dev.vwip.world.replica.Replica;
import dev.vwip.world.space.Viewer;
import dev.vwip.world.space.WorldObject;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A neighbouring bubble that is attached. Every location that it sends is already in our coordinates. */
final class Link extends Peer {
    /** The neighbour, with its centre in our coordinates and the address that it was seen at. */
    final BubbleInfo info;

    /** Our id in the byte order that it knows us by. */
    final UUID ourId;

    final boolean dialled;
    final Replica replica;
    private @Nullable Viewer<Peer> viewer;

    Link(Parts bubble, Session session, BubbleInfo info, boolean extended, boolean dialled, UUID ourId) {
        super(bubble, session, extended);
        this.ourId = ourId;
        this.info =
                info.withAddress(session.peer().getAddress().getHostAddress().replaceFirst("%.*", ""), info.port());
        this.dialled = dialled;
        this.replica =
                new Replica(this::table, Vec3.ZERO, bubble.config.limits.objects(), bubble.ghosts.observer(this));
    }

    private @Nullable Table table(UUID fingerprint) {
        return bubble.schemas.find(this, fingerprint);
    }

    /** Starts sending it the objects within its perception range. */
    void perceive() {
        viewer = bubble.world.addNeighbour(this, info.center(), Math.max(info.range(), info.perceptionRange()));
    }

    /** The neighbour, with the port that participants join: the reference's is one below its link port. */
    BubbleInfo joinable() {
        return info.withAddress(info.address(), extended ? session.peer().getPort() : info.port() - 1);
    }

    @Override
    Vec3 outward(Vec3 location) {
        return location.minus(info.center());
    }

    @Override
    void handle(Request request) {
        Message message = request.message();
        switch (message.type()) {
            case SCHEMA_TABLE -> {
                tables.add(Table.fromBytes(((Extension.SchemaTable) message).table()));
                closeIfOverfull();
            }
            case ACTION_EVENT -> act((Mxp.ActionEvent) message);
            case OWNED_ACTION_EVENT -> act(((Extension.OwnedActionEvent) message).action());
            case TELEMETRY_EVENT -> {
                Extension.TelemetryEvent frame = (Extension.TelemetryEvent) message;
                bubble.actions.relay(ghost(replica.find(frame.objectIndex())), frame);
            }
            case IDENTIFY_REQUEST -> bubble.arrivals.identify(this, request, (Mxp.IdentifyRequest) message);
            case HANDOVER_REQUEST ->
                bubble.arrivals.take(this, request, ((Mxp.HandoverRequest) message).object(), Extras.NONE);
            case ENTITY_HANDOVER_REQUEST -> {
                Extension.EntityHandoverRequest handover = (Extension.EntityHandoverRequest) message;
                bubble.arrivals.take(this, request, handover.object(), handover.extras());
            }
            case HANDOVER_CONFIRMATION ->
                bubble.arrivals.confirm(this, ((Extension.HandoverConfirmation) message).objectId());
            case IDENTIFY_RESPONSE, HANDOVER_RESPONSE -> bubble.departures.answered(this, (Message.Response) message);
            case DETACH_REQUEST -> {
                session.sendUnguaranteed(Encoded.of(new Mxp.DetachResponse(request.id(), Failure.NONE)));
                session.close();
            }
            case SYNCHRONIZATION_BEGIN_EVENT, SYNCHRONIZATION_END_EVENT, LIST_BUBBLES_RESPONSE, HANDOVER_EVENT -> {}
            default -> bubble.counters.add(Counter.UNKNOWN_TYPE, replica.apply(message, request.packet()) ? 0 : 1);
        }
    }

    private void act(Mxp.ActionEvent action) {
        bubble.actions.relay(ghost(replica.find(action.sourceObjectId())), action);
    }

    private WorldObject<Peer> ghost(Replica.@Nullable Entry entry) {
        WorldObject<Peer> object = entry == null ? null : bubble.world.find(entry.id());
        if (object == null || object.isLocal()) {
            throw Refused.unknown("the neighbour's object");
        }
        return object;
    }

    @Override
    public void onMovement(int objectIndex, Pose pose, int packet) {
        replica.move(objectIndex, pose, packet);
    }

    @Override
    public void onEnd(Session.End end) {
        if (viewer != null) {
            bubble.world.removeViewer(viewer);
        }
        bubble.links.ended(this, end);
    }
}
