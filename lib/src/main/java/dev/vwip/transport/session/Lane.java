package dev.vwip.transport.session;

import static java.util.Objects.requireNonNull;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Guaranteed messages that must arrive in order. At most one datagram of a lane is unacknowledged at a time. */
final class Lane {
    /** A message that has not yet arrived. A crowd that comes or goes makes millions, so they are their own list. */
    static final class Item {
        final Encoded message;
        final int id;
        final long laneKey;
        final Order order;
        final @Nullable Runnable onDelivery;
        int nextFrame;
        private @Nullable Item next;

        Item(Encoded message, int id, long laneKey, Order order, @Nullable Runnable onDelivery) {
            this.message = message;
            this.id = id;
            this.laneKey = laneKey;
            this.order = order;
            this.onDelivery = onDelivery;
        }
    }

    final long key;

    /** More than one only while a long message is pipelined. */
    int unacknowledged;

    boolean ready;

    // From the first come those that are wholly sent, and from the waiting one those that are not.
    private @Nullable Item first;
    private @Nullable Item waiting;
    private @Nullable Item last;
    private int backlog;

    Lane(long key) {
        this.key = key;
    }

    void add(Item item) {
        if (last == null) {
            first = item;
        } else {
            last.next = item;
        }
        last = item;
        waiting = backlog++ == 0 ? item : waiting;
    }

    /** The oldest message that is not wholly sent. */
    @Nullable
    Item waiting() {
        return waiting;
    }

    /** How many are not wholly sent. */
    int backlog() {
        return backlog;
    }

    /** The waiting message is now wholly sent. */
    void markSent() {
        waiting = requireNonNull(waiting).next;
        backlog--;
    }

    boolean hasSent() {
        return first != null && !first.equals(waiting);
    }

    /** Whether it has sent messages, and none is of a type that 0.5 guarantees. */
    boolean sentOnlyUnguaranteedTypes() {
        for (Item item = first; item != null && !item.equals(waiting); item = item.next) {
            if (item.message.type().guaranteed()) {
                return false;
            }
        }
        return hasSent();
    }

    /** Removes the oldest message that is wholly sent, if there is one. */
    @Nullable
    Item takeSent() {
        Item item = hasSent() ? first : null;
        if (item != null) {
            first = item.next;
            last = first == null ? null : last;
        }
        return item;
    }

    /** Removes the messages that are not wholly sent and pass a test. */
    void removeWaiting(Predicate<Item> unwanted) {
        Item rest = waiting;
        last = null;
        for (Item item = first; item != null && !item.equals(rest); item = item.next) {
            last = item;
        }
        if (last == null) {
            first = null;
        } else {
            last.next = null;
        }
        waiting = null;
        backlog = 0;
        while (rest != null) {
            Item item = rest;
            rest = item.next;
            item.next = null;
            if (!unwanted.test(item)) {
                add(item);
            }
        }
    }
}
