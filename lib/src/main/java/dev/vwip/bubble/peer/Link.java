package dev.vwip.bubble.peer;

import dev.vwip.transport.session.Session;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.WorldObject;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/** A neighbouring bubble that is attached. Every location that it sends is already in our coordinates. */
public final class Link extends Peer {
    private final BubbleInfo info;
    private final UUID ourId;
    private final boolean dialled;
    private final Set<WorldObject<Peer>> offered = new HashSet<>();

    public Link(Session session, BubbleInfo info, Program program, boolean dialled, UUID ourId) {
        super(session, program);
        this.info = info.withAddress(text(session.peer().getAddress()), info.port());
        this.dialled = dialled;
        this.ourId = ourId;
    }

    /** An address without its scope, which means nothing on another host. */
    static String text(InetAddress address) {
        return address.getHostAddress().replaceFirst("%.*", "");
    }

    /** The neighbour, with its centre in our coordinates and the address that it was seen at. */
    public BubbleInfo info() {
        return info;
    }

    /** The neighbour, with the port that participants join. */
    public BubbleInfo joinable() {
        return info.withAddress(
                info.address(), dialect().joinPort(session().peer().getPort(), info.port()));
    }

    /** Our id in the byte order that it knows us by. */
    public UUID ourId() {
        return ourId;
    }

    /** Whether this bubble asked for the link. */
    public boolean isDialled() {
        return dialled;
    }

    /**
     * The objects whose HANDOVER it has not answered. It must hear no state of theirs meanwhile, since it takes that to mean
     * that we have kept the object after all.
     */
    public Set<WorldObject<Peer>> offered() {
        return offered;
    }

    @Override
    public Vec3 outward(Vec3 location) {
        return location.minus(info.center());
    }
}
