package dev.vwip.transport.session;

import static java.util.Objects.requireNonNull;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Guaranteed messages that must arrive in order: those that wait to be sent, and where the others are. */
final class Lane {
    /** A message that has not yet arrived. A crowd that comes or goes makes millions, so they are their own list. */
    static final class Item {
        final Encoded message;
        final int id;
        final long laneKey;
        final Order order;
        final @Nullable Runnable onDelivery;
        int nextFrame;

        /** How many datagrams with its frames have yet to be delivered. */
        int parts;

        @Nullable
        Lane lane;

        private @Nullable Item next;

        Item(Encoded message, int id, long laneKey, Order order, @Nullable Runnable onDelivery) {
            this.message = message;
            this.id = id;
            this.laneKey = laneKey;
            this.order = order;
            this.onDelivery = onDelivery;
        }

        boolean isSent() {
            return nextFrame == message.frameCount();
        }
    }

    final long key;

    // Whether it stands in the queue's two lines of lanes that wait for a turn.
    boolean inLine;
    boolean inFastLine;

    private @Nullable Item waiting;
    private @Nullable Item last;
    private int backlog;

    // The parts of messages that are on their way, and the first and the last datagram that has carried any since
    // there were none.
    private int parts;
    private @Nullable Flight earliest;
    private @Nullable Flight latest;

    /** Whether the waiting message's frame 0 has arrived. */
    private boolean begun;

    Lane(long key) {
        this.key = key;
    }

    void add(Item item) {
        item.lane = this;
        if (last == null) {
            waiting = item;
        } else {
            last.next = item;
        }
        last = item;
        backlog++;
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

    boolean isIdle() {
        return parts == 0 && backlog == 0;
    }

    boolean hasBegun() {
        return begun;
    }

    /** Whether nothing of it is on its way, other than in this datagram. */
    boolean isOnlyIn(@Nullable Flight flight) {
        return parts == 0 || (flight != null && flight.equals(earliest));
    }

    /** The datagram that the lane's next one must follow. */
    @Nullable
    Flight latest() {
        return parts == 0 ? null : latest;
    }

    /** Frames of the waiting message have been put into a datagram. */
    void sent(Flight flight) {
        Item item = requireNonNull(waiting);
        item.parts++;
        earliest = parts++ == 0 ? flight : earliest;
        latest = flight;
        if (item.isSent()) {
            waiting = item.next;
            item.next = null;
            last = waiting == null ? null : last;
            backlog--;
            begun = false;
        }
    }

    /** A datagram with frames of this message has been delivered. */
    void delivered(Item item) {
        item.parts--;
        parts--;
        begun |= item.equals(waiting);
    }

    /** Removes the messages that are not wholly sent and pass a test. */
    void removeWaiting(Predicate<Item> unwanted) {
        Item rest = waiting;
        waiting = null;
        last = null;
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
