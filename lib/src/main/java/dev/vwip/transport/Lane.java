package dev.vwip.transport;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Guaranteed messages that must arrive in order. At most one datagram of a lane is unacknowledged at a time. */
final class Lane {
    /** A message that is not yet wholly sent. */
    static final class Item {
        final Encoded message;
        final int id;
        final long laneKey;
        final Order order;
        final @Nullable Runnable onDelivery;
        int nextFrame;

        Item(Encoded message, int id, long laneKey, Order order, @Nullable Runnable onDelivery) {
            this.message = message;
            this.id = id;
            this.laneKey = laneKey;
            this.order = order;
            this.onDelivery = onDelivery;
        }
    }

    final long key;
    final ArrayDeque<Item> waiting = new ArrayDeque<>(1);

    /** Messages that are wholly sent, and not yet known to have arrived. */
    final List<Item> sent = new ArrayList<>(1);

    /** More than one only while a long message is pipelined. */
    int unacknowledged;

    boolean ready;

    Lane(long key) {
        this.key = key;
    }
}
