package dev.vwip.bubble.peer;

import dev.vwip.transport.session.Encoded;
import dev.vwip.transport.session.Session;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension.SecureAddressEvent;
import dev.vwip.wire.Program;
import dev.vwip.wire.SecureAddress;
import dev.vwip.wire.Vec3;
import dev.vwip.world.space.WorldObject;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A neighbouring bubble that is attached. Every location that it sends is already in our coordinates. */
public final class Link extends Peer {
    /** The longest name in the DNS. */
    private static final int MAX_NAME_CHARS = 253;

    /** Of a large crowd next door, only a part is near any one object. */
    private static final int MAX_AUDIENCE = 256;

    private final BubbleInfo info;
    private final UUID ourId;
    private final boolean dialled;
    private final Set<WorldObject<Peer>> offered = new HashSet<>();
    private final Set<UUID> avatars = new HashSet<>();
    private @Nullable SecureAddressEvent secure;

    public Link(Session session, BubbleInfo info, Program program, boolean dialled, UUID ourId, PeerRegistry registry) {
        super(session, program, registry);
        this.info = info.withAddress(text(session.peer().getAddress()), info.port());
        this.dialled = dialled;
        this.ourId = ourId;
        if (session.peer() instanceof SecureAddress server && dialled) {
            secure = new SecureAddressEvent(info.id(), this.info.address(), server.getPort(), server.certifiedName());
        }
    }

    /** An address without its scope, which means nothing on another host. */
    static String text(InetAddress address) {
        return address.getHostAddress().replaceFirst("%.*", "");
    }

    /** The neighbour, with its centre in our coordinates and the address that it was seen at. */
    public BubbleInfo info() {
        return info;
    }

    /** The neighbour, with the address that a participant joins. One that came by mxps is never given a plain port. */
    public BubbleInfo joinableBy(Peer participant) {
        if (participant.isSecure()) {
            return secure == null
                    ? info.withAddress(info.address(), 0)
                    : info.withAddress(secure.address(), secure.port());
        }
        return isSecure()
                ? info
                : info.withAddress(
                        info.address(), dialect().joinPort(session().peer().getPort(), info.port()));
    }

    /** Where the neighbour takes mxps; null if it has not said. */
    public @Nullable SecureAddressEvent secureAddress() {
        return secure;
    }

    public void setSecureAddress(SecureAddressEvent told) {
        InetAddress host = NetUtil.createInetAddressFromIpAddressString(told.address());
        if (host == null
                || told.port() < 1
                || told.port() > 0xffff
                || told.certifiedName().length() > MAX_NAME_CHARS) {
            throw Refused.invalid("that is no secure address");
        }
        String address = host.isAnyLocalAddress() ? info.address() : told.address();
        secure = new SecureAddressEvent(info.id(), address, told.port(), told.certifiedName());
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

    /** The avatars that it has told of. */
    public Set<UUID> avatars() {
        return avatars;
    }

    @Override
    public boolean owns(WorldObject<Peer> object) {
        return false;
    }

    /** A neighbour gets them only with the object, at a handover. */
    @Override
    public boolean seesAllOf(UUID ownerId) {
        return false;
    }

    @Override
    public boolean isOffered(WorldObject<Peer> object) {
        return offered.contains(object);
    }

    @Override
    public Encoded perception(WorldObject<Peer> object, boolean injected) {
        return supply(object.table()).perception(outward(shown(object.snapshot())), injected);
    }

    @Override
    int audience() {
        return Math.min(MAX_AUDIENCE, 1 + avatars.size());
    }

    @Override
    public Vec3 outward(Vec3 location) {
        return location.minus(info.center());
    }
}
