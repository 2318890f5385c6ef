package dev.vwip.capture.decode;

import dev.vwip.capture.ip.FlowKey;
import org.jspecify.annotations.Nullable;

/** One direction of a connection: a sender's session. */
public final class Flow {
    public final FlowKey route;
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

    private @Nullable String source;
    private @Nullable String target;

    Flow(FlowKey route, int serial) {
        this.route = route;
        this.serial = serial;
        this.connection = serial;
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
