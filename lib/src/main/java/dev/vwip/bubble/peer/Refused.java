package dev.vwip.bubble.peer;

import dev.vwip.transport.Counter;
import dev.vwip.wire.Failure;
import java.util.UUID;

/** A request that the bubble will not carry out. */
public final class Refused extends RuntimeException {
    final int code;
    private final Counter counter;

    public Refused(int code, Counter counter, String reason) {
        super(reason, null, false, false);
        this.code = code;
        this.counter = counter;
    }

    public Counter counter() {
        return counter;
    }

    public static Refused unknown(String what) {
        return new Refused(Failure.UNKNOWN_ID, Counter.REFUSED_UNKNOWN_ID, what + " is not in this bubble");
    }

    public static Refused unauthorized(String reason) {
        return new Refused(Failure.UNAUTHORIZED, Counter.REFUSED_UNAUTHORIZED, reason);
    }

    public static Refused inUse(UUID id) {
        return new Refused(Failure.RESERVED_ID, Counter.REFUSED_ID_IN_USE, "the id " + id + " is taken");
    }

    public static Refused invalid(String reason) {
        return unsupported(Counter.REFUSED_INVALID, reason);
    }

    public static Refused unsupported(Counter counter, String reason) {
        return new Refused(Failure.UNSUPPORTED, counter, reason);
    }
}
