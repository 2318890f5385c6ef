package dev.vwip.capture;

import org.jspecify.annotations.Nullable;

/** One direction of a connection: a sender's session. */
final class Flow {
    final Route route;
    /** Counted from 1 in each capture. */
    final int serial;
    /** The same for both directions. */
    int connection;
    /** The other direction, once it has been seen. */
    @Nullable
    Flow partner;
    /** The first-sent time of its opening datagram, where it has one. */
    @Nullable
    Long openedAt;
    /** What the sender called itself when the connection opened, or empty. */
    String name = "";

    private byte @Nullable [] json;
    private @Nullable String source;
    private @Nullable String target;

    Flow(Route route, int serial) {
        this.route = route;
        this.serial = serial;
        this.connection = serial;
    }

    String receiverName() {
        return partner == null ? "" : partner.name;
    }

    String source() {
        source = source == null ? route.from().toString() : source;
        return source;
    }

    String target() {
        target = target == null ? route.to().toString() : target;
        return target;
    }

    /** Its keys in a JSON line, from {@code src} to {@code session}. */
    byte[] json() {
        if (json == null) {
            Output out = new Output().put(",\"src\":").put(json(route.from()));
            out.put(",\"dst\":").put(json(route.to())).put(",\"session\":");
            json = out.number(Integer.toUnsignedLong(route.number())).toByteArray();
        }
        return json;
    }

    static Output json(Endpoint endpoint) {
        return endpoint.equals(Endpoint.NONE) ? new Output().put("null") : new Output().quoted(endpoint.toString());
    }
}
