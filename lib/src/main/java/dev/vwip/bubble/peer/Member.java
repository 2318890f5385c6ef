package dev.vwip.bubble.peer;

import dev.vwip.rules.Requester;
import dev.vwip.table.Table;
import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Session;
import dev.vwip.users.Role;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Ids;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.WorldObject;
import java.util.UUID;

/** A participant that has joined. */
public final class Member extends Peer {
    /** In a REFUSAL. The id 0 gives the reason for a dismissal. */
    private static final int NO_REQUEST = -1;

    private final UUID id;
    private final UUID avatarId;
    private final String identifier;
    private final boolean daemon;
    private final boolean spectator;
    private UUID alias = Ids.NIL;

    /** Its accounts with the {@link FanoutMeter}: one for guaranteed messages, and one for movements and telemetry. */
    public long messageAccount;

    public long movementAccount;

    public Member(
            Session session, Mxp.JoinRequest join, UUID id, UUID avatarId, boolean daemon, PeerRegistry registry) {
        super(session, join.program(), registry);
        this.id = id;
        this.avatarId = avatarId;
        this.identifier = join.identifier();
        this.daemon = daemon;
        this.spectator = join.locationName().equals(Mxp.JoinRequest.EVERYWHERE);
    }

    public UUID id() {
        return id;
    }

    public UUID avatarId() {
        return avatarId;
    }

    public String identifier() {
        return identifier;
    }

    /** The owner that it last made up for an object that it injected, as the Java client does, or else the nil id. */
    public UUID alias() {
        return alias;
    }

    public void setAlias(UUID alias) {
        this.alias = alias;
    }

    public boolean isDaemon() {
        return daemon;
    }

    /** Whether it has asked to see the whole bubble. */
    public boolean isSpectator() {
        return spectator;
    }

    @Override
    public boolean owns(WorldObject<Peer> object) {
        return id.equals(object.ownerId());
    }

    /** Tells it that it has been given an object of this bubble, if its dialect can. */
    public void receive(Snapshot state, BubbleInfo self) {
        if (dialect().has(MessageType.ENTITY_HANDOVER_EVENT)) {
            send(
                    new Extension.EntityHandoverEvent(self.id(), self, state.object(), state.extras()),
                    Session.laneOf(state.id()));
        }
    }

    /** Whether it may change an object, and act through it. */
    public boolean controls(WorldObject<Peer> object) {
        return daemon || owns(object);
    }

    @Override
    public boolean seesAllOf(UUID ownerId) {
        return daemon || id.equals(ownerId);
    }

    /** The participant as rules see it. */
    public Requester requester() {
        return new Requester(id, identifier, avatarId, daemon ? Role.DAEMON : Role.PARTICIPANT);
    }

    /** Tells it why something failed that was no request of its own, if its dialect can. */
    public void explain(UUID objectId, String reason) {
        if (dialect().has(MessageType.REFUSAL)) {
            send(new Extension.Refusal(NO_REQUEST, reason), Session.laneOf(objectId));
        }
    }

    @Override
    public boolean isOffered(WorldObject<Peer> object) {
        return false;
    }

    @Override
    public Encoded perception(WorldObject<Peer> object, boolean injected) {
        Table table = object.table();
        return table != null && table.hasOwnerOnly() && seesAllOf(object.ownerId())
                ? supply(table).perception(object.snapshot(), injected)
                : supply(table).perception(object, injected);
    }

    @Override
    int audience() {
        return 1;
    }

    @Override
    public Vec3 outward(Vec3 location) {
        return location;
    }
}
