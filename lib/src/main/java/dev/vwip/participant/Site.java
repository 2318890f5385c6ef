package dev.vwip.participant;

import dev.vwip.transport.Node;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.Program;
import dev.vwip.wire.Vec3;
import dev.vwip.wire.codec.Packets;
import java.net.InetSocketAddress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A bubble that a participant wants to be in: it joins, joins again after a break, and leaves when it is not needed. */
final class Site {
    private static final long RETRY_NANOS = 300_000_000;

    private static final long REFUSED_RETRY_NANOS = 2_000_000_000L;

    /** How long a bubble with none of our objects stays joined, so that walking along a border is cheap. */
    private static final long IDLE_NANOS = 3_000_000_000L;

    final InetSocketAddress address;

    /** The bubble that sent us here, or null for the first. */
    final @Nullable Site parent;

    /** Its centre, in the participant's coordinates. */
    final Vec3 origin;

    final Set<OwnObject> homed = new LinkedHashSet<>();
    BubbleInfo info;

    private final Parts self;
    private final String askedFor;
    private final String locationName;
    private UUID askedId;
    private String askedName;
    private @Nullable Connection connection;
    private boolean everJoined;
    private long retryAt;
    private long neededAt;

    Site(Parts self, InetSocketAddress address, MxpUrl url, Vec3 origin, @Nullable Site parent) {
        this.self = self;
        this.address = address;
        this.origin = origin;
        this.parent = parent;
        this.askedId = parent == null && self.options.dotNetIds ? Ids.swapOrder(url.bubbleId()) : url.bubbleId();
        this.askedName = url.bubbleName();
        this.askedFor = url.bubble();
        this.locationName = url.location();
        this.info = new BubbleInfo(
                askedId,
                askedName,
                "",
                Ids.NIL,
                address.getAddress().getHostAddress(),
                address.getPort(),
                origin,
                0,
                0,
                0);
    }

    /** The connection, once the bubble has let us in. */
    @Nullable
    Connection joined() {
        return connection != null && connection.isJoined() ? connection : null;
    }

    Mxp.JoinRequest joinRequest() {
        JoinOptions options = self.options;
        return new Mxp.JoinRequest(
                askedId,
                self.avatarId,
                askedName,
                locationName,
                options.identifier,
                options.secret,
                Packets.time(self.now),
                "",
                options.plain ? Program.PLAIN : Program.EXTENDED);
    }

    /** Joins or leaves as needed, and returns the next deadline. */
    long poll() {
        if (!homed.isEmpty() || equals(self.primary) || neededAt == 0) {
            neededAt = self.now;
        }
        boolean needed = !self.leaving && self.now - neededAt < IDLE_NANOS;
        if (connection != null) {
            if (!needed) {
                connection.leave();
            }
            return needed && neededAt != self.now ? neededAt + IDLE_NANOS : Node.NEVER;
        }
        if (!needed) {
            self.sites.remove(this);
        } else if (self.now >= retryAt) {
            connection = new Connection(self, this);
        } else {
            return retryAt;
        }
        return Node.NEVER;
    }

    void welcomed(Connection joined, Mxp.JoinResponse response) {
        everJoined = true;
        info = new BubbleInfo(
                response.bubbleId(),
                response.bubbleName(),
                response.assetUrl(),
                Ids.NIL,
                info.address(),
                info.port(),
                origin,
                response.range(),
                response.perceptionRange(),
                response.time());
        if (response.program().extended()) {
            // A bubble of ours may come back under another id, and takes the nil id.
            askedId = Ids.NIL;
            askedName = "";
        }
        self.notices.event(new Event.Joined(info, joined.extended()));
        self.handovers.ejectStrays(joined);
        List.copyOf(homed).forEach(OwnObject::advance);
        self.joined();
    }

    /** The bubble said no. An unknown id may be a restart, and a reserved one our own last session there. */
    void refused(int code) {
        RefusedException refusal = RefusedException.ofJoin(new MxpUrl(info.address(), info.port(), askedFor, ""), code);
        if (parent == null && !everJoined) {
            self.giveUp(refusal);
        } else if (code == Failure.UNKNOWN_ID && !askedId.equals(Ids.NIL)) {
            askedId = Ids.NIL;
        } else if (code != Failure.RESERVED_ID) {
            retryAt = self.now + REFUSED_RETRY_NANOS;
            self.notices.event(new Event.Disconnected(info, String.valueOf(refusal.getMessage())));
            if (parent != null) {
                for (OwnObject object : List.copyOf(homed)) {
                    self.handovers.fallBack(object.id(), info.id(), parent);
                }
            }
        }
    }

    void ended(boolean wasJoined, @Nullable String unexpectedReason) {
        connection = null;
        retryAt = self.now + RETRY_NANOS;
        homed.forEach(OwnObject::disconnected);
        if (unexpectedReason == null || self.leaving) {
            return;
        }
        if (wasJoined) {
            self.notices.event(new Event.Disconnected(info, unexpectedReason));
        }
        if (!self.options.rejoin || (parent == null && !everJoined)) {
            self.giveUp(new NoAnswerException(
                    wasJoined ? describe() + ": " + unexpectedReason : "no answer from " + describe()));
        }
    }

    String describe() {
        return new MxpUrl(info.address(), info.port(), "", "").toString();
    }
}
