package dev.vwip.bubble.peer;

import dev.vwip.transport.session.Session;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.WorldObject;
import java.util.UUID;

/** A participant that has joined. */
public final class Member extends Peer {
    private final UUID id;
    private final UUID avatarId;
    private final String identifier;
    private final boolean daemon;

    public Member(Session session, Mxp.JoinRequest join, UUID id, UUID avatarId, boolean daemon) {
        super(session, join.program());
        this.id = id;
        this.avatarId = avatarId;
        this.identifier = join.identifier();
        this.daemon = daemon;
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

    public boolean isDaemon() {
        return daemon;
    }

    public boolean owns(WorldObject<Peer> object) {
        return id.equals(object.ownerId());
    }

    /** Whether it may change an object, and act through it. */
    public boolean controls(WorldObject<Peer> object) {
        return daemon || owns(object);
    }

    @Override
    public Vec3 outward(Vec3 location) {
        return location;
    }
}
