package dev.vwip.participant.connection;

import dev.vwip.transport.Node;
import dev.vwip.transport.session.Sessions;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.Vec3;
import java.net.InetSocketAddress;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A bubble that a participant wants to be in: it joins, joins again after a break, and leaves when it is not needed. */
public final class RemoteBubble {
    /** How long a bubble with none of our objects stays joined, so that walking along a border is cheap. */
    private static final long IDLE_NANOS = 3_000_000_000L;

    /** Sessions in a row that end in silence, at five seconds each, before the bubble is taken for dead. */
    private static final int SILENCES_OF_THE_DEAD = 3;

    private final Sessions sessions;
    private final InetSocketAddress address;
    private final RejoinPolicy policy;
    private final @Nullable RemoteBubble parent;
    private BubbleInfo info;
    private @Nullable Connection connection;
    private int residents;
    private boolean everJoined;
    private int silences;
    private boolean needed = true;
    private long idleAt = Node.NEVER;

    RemoteBubble(
            Sessions sessions,
            InetSocketAddress address,
            RejoinPolicy policy,
            Vec3 origin,
            @Nullable RemoteBubble parent) {
        this.sessions = sessions;
        this.address = address;
        this.policy = policy;
        this.parent = parent;
        Mxp.JoinRequest asked = policy.request(0);
        // What does not fit its field is refused here, to the caller.
        var unused = asked.encode();
        String host = address.getAddress().getHostAddress();
        info = new BubbleInfo(
                asked.bubbleId(), asked.bubbleName(), "", Ids.NIL, host, address.getPort(), origin, 0, 0, 0);
    }

    public BubbleInfo info() {
        return info;
    }

    /** Its centre, in the participant's coordinates. */
    public Vec3 origin() {
        return info.center();
    }

    /** The bubble that sent us here, or null for the first. */
    public @Nullable RemoteBubble parent() {
        return parent;
    }

    /** The connection, once the bubble has let us in. */
    public @Nullable Connection joined() {
        return connection != null && connection.isJoined() ? connection : null;
    }

    public boolean wasEverJoined() {
        return everJoined;
    }

    public boolean isDead() {
        return silences >= SILENCES_OF_THE_DEAD;
    }

    public String describe() {
        return policy.describe();
    }

    /** One more of our objects lives here. */
    public void retain() {
        residents++;
    }

    public void release() {
        residents--;
    }

    InetSocketAddress address() {
        return address;
    }

    /** Joins or leaves as needed, and returns the next deadline. A {@code pinned} bubble is needed even when empty. */
    long poll(
            long now, boolean pinned, boolean leaving, long farewellNanos, Function<RemoteBubble, Connection> connect) {
        idleAt = residents > 0 || pinned ? Node.NEVER : Math.min(idleAt, now + IDLE_NANOS);
        needed = !leaving && now < idleAt;
        if (connection == null && needed && now >= policy.retryAt()) {
            connection = connect.apply(this);
        }
        if (connection == null) {
            return needed ? policy.retryAt() : Node.NEVER;
        }
        Connection open = connection;
        if (!needed) {
            open.leave(farewellNanos);
        }
        return Math.min(open.poll(now), needed ? idleAt : Node.NEVER);
    }

    void abort() {
        if (connection != null) {
            connection.abort();
        }
    }

    /** Whether it has been left, so that it can be forgotten. */
    boolean isFinished() {
        return connection == null && !needed;
    }

    ClientHandshake dial(ClientHandshake.Listener listener, long now) {
        return new ClientHandshake(sessions, address, policy.request(now), listener);
    }

    void joined(Mxp.JoinResponse welcome, BubbleDialect dialect) {
        policy.joined(dialect);
        everJoined = true;
        silences = 0;
        info = new BubbleInfo(
                welcome.bubbleId(),
                welcome.bubbleName(),
                welcome.assetUrl(),
                Ids.NIL,
                info.address(),
                info.port(),
                origin(),
                welcome.range(),
                welcome.perceptionRange(),
                welcome.time());
    }

    RejoinPolicy.Setback ended(Disconnection end, long now) {
        connection = null;
        silences = end.isSilence() ? silences + 1 : 0;
        return policy.ended(end, now);
    }
}
