package dev.vwip.participant.connection;

import dev.vwip.io.BadInputException;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Extension;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.SecureAddress;
import dev.vwip.wire.Vec3;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** The bubbles that a participant is in, or is trying to be in. */
public final class RemoteBubbles {
    private static final int MAX_CERTIFIED_NAMES = 256;

    private final Sessions sessions;
    private final ClientIdentity identity;
    private final List<RemoteBubble> all = new CopyOnWriteArrayList<>();
    private final Map<UUID, String> certifiedNames = new HashMap<>(0);
    private RemoteBubble primary;

    /** Begins with the bubble that {@code url} names, at {@code address}. */
    public RemoteBubbles(
            Sessions sessions, ClientIdentity identity, InetSocketAddress address, MxpUrl url, boolean dotNetIds) {
        this.sessions = sessions;
        this.identity = identity;
        RejoinPolicy policy = new RejoinPolicy(url, dotNetIds, identity, false);
        primary = new RemoteBubble(sessions, address, policy, Vec3.ZERO, null);
        all.add(primary);
    }

    /** The bubble that the avatar is in, or was in last. */
    public RemoteBubble primary() {
        return primary;
    }

    public void setPrimary(RemoteBubble bubble) {
        primary = bubble;
    }

    public int count() {
        return all.size();
    }

    public List<Connection> joined() {
        return all.stream().map(RemoteBubble::joined).filter(Objects::nonNull).toList();
    }

    /** Whether a listed neighbour could be joined on that port. */
    public static boolean isUsable(BubbleInfo neighbour, int port) {
        return port >= 1 && port <= 0xffff && neighbour.center().isFinite();
    }

    /** The bubble that {@code from} has handed an object to. Throws {@link BadInputException} if it is not usable. */
    public RemoteBubble neighbour(BubbleInfo target, int port, RemoteBubble from) {
        for (RemoteBubble bubble : all) {
            if (bubble.info().id().equals(target.id())) {
                return bubble;
            }
        }
        if (!isUsable(target, port)) {
            throw new BadInputException("the neighbour has no usable port or centre");
        }
        InetAddress host = hostOf(target, from.address().getAddress());
        InetSocketAddress address = from.address() instanceof SecureAddress source
                ? SecureAddress.ofServer(host, port, certifiedName(target, host, source))
                : new InetSocketAddress(host, port);
        RejoinPolicy policy = new RejoinPolicy(MxpUrl.of(address, target.id()), false, identity, true);
        return include(new RemoteBubble(sessions, address, policy, target.center(), from));
    }

    /** Takes the name that a neighbour's certificate must have, which comes just before a handover to it. */
    public void expect(Extension.SecureAddressEvent told) {
        if (certifiedNames.size() >= MAX_CERTIFIED_NAMES) {
            certifiedNames.clear();
        }
        certifiedNames.put(told.bubbleId(), told.certifiedName());
    }

    /** Bare 0.5 tells no name. Then it is the source's for a bubble on the same host, and otherwise the IP address. */
    private String certifiedName(BubbleInfo target, InetAddress host, SecureAddress source) {
        String told = certifiedNames.getOrDefault(target.id(), "");
        return !told.isEmpty()
                ? told
                : host.equals(source.getAddress()) ? source.certifiedName() : host.getHostAddress();
    }

    /** The bubble at another's address, which is that one if there is none. */
    public RemoteBubble include(RemoteBubble wanted) {
        for (RemoteBubble bubble : all) {
            if (bubble.address().equals(wanted.address())) {
                return bubble;
            }
        }
        all.add(wanted);
        return wanted;
    }

    /** Only a literal counts, since a name would take a lookup. A bubble's loopback is its own host, wherever we are. */
    private static InetAddress hostOf(BubbleInfo target, InetAddress bubbleHost) {
        InetAddress host = NetUtil.createInetAddressFromIpAddressString(target.address());
        return host == null || host.isAnyLocalAddress() || (host.isLoopbackAddress() && !bubbleHost.isLoopbackAddress())
                ? bubbleHost
                : host;
    }

    /** Joins, leaves and sends what is due, and returns the next deadline. It is now, if a session has ended. */
    public long poll(
            long now, Outbox out, boolean leaving, long farewellNanos, Function<RemoteBubble, Connection> connect) {
        long due = Node.NEVER;
        int open = sessions.openCount();
        for (RemoteBubble bubble : all) {
            due = Math.min(due, bubble.poll(now, bubble.equals(primary), leaving, farewellNanos, connect));
        }
        all.removeIf(RemoteBubble::isFinished);
        sessions.flushQueued(now, out);
        due = Math.min(due, sessions.poll(now, out));
        return sessions.openCount() != open || sessions.hasDue() ? now : due;
    }

    /** Ends every session, with no word to the bubbles. */
    public void abort() {
        all.forEach(RemoteBubble::abort);
    }

    /** Whether something other than a movement has come since the last poll. */
    public boolean hasDue() {
        return sessions.hasDue();
    }

    public void receive(InetSocketAddress from, byte[] datagram, int length, long now) {
        sessions.receive(from, datagram, length, now);
    }
}
