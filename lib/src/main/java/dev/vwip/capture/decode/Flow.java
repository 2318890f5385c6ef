package dev.vwip.capture.decode;

import dev.vwip.capture.ip.FlowKey;
import org.jspecify.annotations.Nullable;

/** One direction of a connection: a sender's session. */
public final class Flow {
    public final FlowKey route;
    /** The route on which its session began. It differs once the session has moved to another address. */
    public final FlowKey origin;
    /** Counted from 1 in each capture. */
    public final int serial;
    /** The same for both directions. */
    int connection;
    /** The other direction, once it has been seen. */
    @Nullable
    public Flow partner;
    /** The first-sent time of its opening datagram, where it has one. */
    @Nullable
    Long openedAt;
    /** What the sender called itself when the connection opened, or empty. */
    public String name = "";

    /** Whether its connection was given a key with which to move. */
    boolean mayMove;

    int lastPacket;

    private @Nullable String source;
    private @Nullable String target;

    Flow(FlowKey route, int serial) {
        this(route, route, serial);
    }

    private Flow(FlowKey route, FlowKey origin, int serial) {
        this.route = route;
        this.origin = origin;
        this.serial = serial;
        this.connection = serial;
    }

    /** The same session on another route. */
    Flow movedTo(FlowKey newRoute) {
        Flow moved = new Flow(newRoute, origin, serial);
        moved.connection = connection;
        moved.partner = partner;
        moved.openedAt = openedAt;
        moved.name = name;
        moved.mayMove = mayMove;
        return moved;
    }

    public int connection() {
        return connection;
    }

    public String receiverName() {
        return partner == null ? "" : partner.name;
    }

    public String source() {
        source = source == null ? route.from().toString() : source;
        return source;
    }

    public String target() {
        target = target == null ? route.to().toString() : target;
        return target;
    }
}
