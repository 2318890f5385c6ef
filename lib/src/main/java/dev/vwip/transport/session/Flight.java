package dev.vwip.transport.session;

import java.util.ArrayList;
import java.util.List;

/** One datagram that awaits its acknowledgement. */
final class Flight {
    enum Kind {
        /** It carries guaranteed messages, and is sent until it arrives. */
        GUARANTEED,
        /** It is sent once, and its acknowledgement only measures the path. */
        SAMPLE,
        /** A sample of the largest size. */
        SIZE_PROBE
    }

    private static final byte[] NOT_KEPT = {};

    final Kind kind;

    /** The messages that it has frames of. */
    final List<Lane.Item> items = new ArrayList<>(0);

    /** The datagrams that its receiver handles before it. */
    final List<Flight> after = new ArrayList<>(0);

    byte[] datagram = NOT_KEPT;
    int packet;
    int length;

    /** The bytes that it stands for: its own, and those of the burst that it ends. */
    int sentWith;

    /** Counts a session's flights. */
    long serial;

    // The count of the session's bytes up to its end, when it was first and last sent.
    long firstThrough;
    long lastThrough;

    long sentAt;
    long patienceNanos;

    /** The node's count of stalled time when this was first sent. */
    long stalledBefore;

    int resends;
    boolean lost;
    boolean acknowledged;

    /** Acknowledged, and so are all that it follows: the receiver has what it needs to handle it. */
    boolean delivered;

    Flight(Kind kind) {
        this.kind = kind;
    }
}
