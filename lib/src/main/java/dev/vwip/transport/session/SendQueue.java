package dev.vwip.transport.session;

import static java.util.Objects.requireNonNull;

import dev.vwip.transport.session.Lane.Item;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A session's guaranteed messages, from {@code send} until they are delivered: which may go, and in what datagram.
 *
 * <p>A message that must follow another goes in the same datagram, or once that one has arrived. A peer with version 2
 * of the extension orders datagrams itself, so there it goes at once, and its datagram names those that it follows.
 */
final class SendQueue {
    private static final long FIRST_LANE = Long.MIN_VALUE;
    private static final long ANSWER_LANE = Long.MIN_VALUE + 2;
    private static final int ITEM_OVERHEAD_BYTES = 64;

    private final Sessions node;
    private final Map<Long, Lane> lanes = new HashMap<>();

    // Lanes that wait for a turn. Some may no longer want one; they are passed over.
    private final ArrayDeque<Lane> line = new ArrayDeque<>(2);
    private final ArrayDeque<Lane> fastLine = new ArrayDeque<>(0);

    /**
     * Messages that are in no lane yet: new ones, and those behind a FIRST or a LAST that has not gone. When a crowd
     * leaves, most sessions end before their new messages need one.
     */
    private final ArrayDeque<Item> held = new ArrayDeque<>(2);

    /** Short answers to a hasty peer, each in a lane of its own. They wait for nothing but the opening. */
    private final ArrayDeque<Lane> answers = new ArrayDeque<>(0);

    private final List<Flight> undelivered = new ArrayList<>(0);

    /** A FIRST or a LAST that is in its lane, and not wholly sent. */
    private @Nullable Item barrier;

    private @Nullable Lane firstLane;
    private int extension;
    private boolean peerOrders;

    /** The session's first message travels alone, so that it fits what may be sent to an unproven address. */
    private boolean opened;

    private boolean hasty;
    private boolean firstSent;
    private boolean backedUp;
    private int unsentInLanes;
    private long bytes;
    private int messages;

    SendQueue(Sessions node) {
        this.node = node;
    }

    /** The peer's version of the extension, or 0. */
    void speak(int version) {
        extension = version;
    }

    /** See {@link Session#askedIn}. */
    void answerAtOnce() {
        hasty = true;
    }

    void add(Item item) {
        bytes += item.message.body().length + ITEM_OVERHEAD_BYTES;
        node.queuedBytes += ITEM_OVERHEAD_BYTES + (item.message.holders++ == 0 ? item.message.body().length : 0);
        messages++;
        if (hasty && item.order == Order.LANE && item.message.isAnswer() && item.message.frameCount() == 1) {
            Lane own = new Lane(ANSWER_LANE);
            own.add(item);
            answers.add(own);
            unsentInLanes++;
        } else {
            held.add(item);
        }
    }

    long bytes() {
        return bytes;
    }

    int messages() {
        return messages;
    }

    boolean isOpened() {
        return opened;
    }

    boolean hasReady() {
        return next(null) != null;
    }

    /** Declares whether messages had to be left waiting. While they are, answers and FIRST messages go ahead of the rest. */
    void backedUp(boolean waiting) {
        backedUp = waiting;
    }

    boolean isBackedUp() {
        return backedUp;
    }

    int backlog(long laneKey) {
        admit();
        Lane lane = lanes.get(laneKey);
        return lane == null ? 0 : lane.backlog();
    }

    /** The caller adds the newer state to the same lane at once. */
    void dropReplaceable(long laneKey) {
        admit();
        Lane lane = lanes.get(laneKey);
        if (lane != null) {
            unsentInLanes -= lane.backlog();
            lane.removeWaiting(item -> item.order == Order.REPLACEABLE && item.nextFrame == 0 && forget(item));
            unsentInLanes += lane.backlog();
        }
    }

    /** Puts all that may go into a datagram, until it is full. */
    void fill(Draft draft) {
        Flight flight = draft.flight;
        Lane last = null;
        for (Lane lane = next(flight); lane != null; lane = next(flight)) {
            Item item = requireNonNull(lane.waiting());
            if (!draft.add(item, peerOrders ? predecessors(lane, item) : List.of())) {
                break;
            }
            lane.sent(flight);
            last = lane;
            if (!item.isSent()) {
                break;
            }
            firstSent = true;
            unsentInLanes--;
            barrier = item.equals(barrier) ? null : barrier;
        }
        if (last != null) {
            undelivered.add(flight);
            rotate(line, last);
            rotate(fastLine, last);
        }
    }

    /** A datagram has been acknowledged. The callbacks of the messages that this delivers go to {@code callbacks}. */
    void acknowledged(List<Runnable> callbacks) {
        for (Flight flight : undelivered) {
            flight.after.removeIf(earlier -> earlier.delivered);
            flight.delivered = flight.acknowledged && flight.after.isEmpty();
            if (flight.delivered) {
                flight.items.forEach(item -> deliver(item, callbacks));
                flight.items.clear();
            }
        }
        undelivered.removeIf(flight -> flight.delivered);
    }

    void clear() {
        for (Flight flight : undelivered) {
            for (Item item : flight.items) {
                if (--item.parts == 0 && item.isSent()) {
                    forget(item);
                }
            }
        }
        lanes.values().forEach(lane -> lane.removeWaiting(this::forget));
        answers.forEach(lane -> lane.removeWaiting(this::forget));
        held.forEach(this::forget);
        List.of(undelivered, lanes.values(), answers, line, fastLine, held).forEach(Collection::clear);
        barrier = null;
        firstLane = null;
    }

    /** The lane whose waiting message may go next, in a datagram that is being filled or else in a new one. */
    private @Nullable Lane next(@Nullable Flight draft) {
        peerOrders |= extension >= 2 && opened && undelivered.isEmpty() && draft == null;
        if (hasty && firstSent && !opened && draft == null) {
            // The opening is still sent until it is acknowledged, but nothing waits for it.
            undelivered.forEach(flight -> flight.acknowledged = true);
            acknowledged(new ArrayList<>());
        }
        if ((firstSent && !opened) || undelivered.size() >= HeldDatagrams.MOST) {
            return null;
        }
        admit();
        while (!answers.isEmpty() && answers.peek().backlog() == 0) {
            answers.remove();
        }
        if (opened && !answers.isEmpty()) {
            return answers.peek();
        }
        if (!peerOrders && firstLane != null && !firstLane.isOnlyIn(draft)) {
            return mayGo(firstLane, draft) ? firstLane : null;
        }
        boolean lastWaits = barrier != null
                && barrier.order == Order.LAST
                && barrier.nextFrame == 0
                && undelivered.size() > (peerOrders ? Draft.MAX_AFTER : 0);
        boolean switching = extension >= 2 && opened && !peerOrders;
        if (lastWaits || switching) {
            return null;
        }
        while (!fastLine.isEmpty() && !mayGo(fastLine.peek(), draft)) {
            fastLine.remove().inFastLine = false;
        }
        while (!line.isEmpty() && !mayGo(line.peek(), draft)) {
            line.remove().inLine = false;
        }
        return fastLine.isEmpty() ? line.peek() : fastLine.peek();
    }

    /** 0.5's reference cannot take a message's later frame before its frame 0. */
    private boolean mayGo(Lane lane, @Nullable Flight draft) {
        Item item = lane.waiting();
        return item != null
                && (peerOrders || lane.isOnlyIn(draft) || (item.nextFrame > 0 && (extension > 0 || lane.hasBegun())));
    }

    private List<Flight> predecessors(Lane lane, Item item) {
        if (item.order == Order.LAST && item.nextFrame == 0) {
            return undelivered;
        }
        Flight own = lane.latest();
        Flight first = firstLane == null ? null : firstLane.latest();
        if (own == null) {
            return first == null ? List.of() : List.of(first);
        }
        return first == null ? List.of(own) : List.of(own, first);
    }

    private void admit() {
        while (barrier == null && !held.isEmpty() && (held.peek().order != Order.LAST || unsentInLanes == 0)) {
            Item item = held.remove();
            Lane lane = lanes.computeIfAbsent(item.order == Order.FIRST ? FIRST_LANE : item.laneKey, Lane::new);
            lane.add(item);
            unsentInLanes++;
            barrier = item.order == Order.FIRST || item.order == Order.LAST ? item : null;
            firstLane = item.order == Order.FIRST ? lane : firstLane;
            if (backedUp && (item.order == Order.FIRST || item.message.isAnswer()) && !lane.inFastLine) {
                lane.inFastLine = fastLine.add(lane);
            } else {
                offer(lane);
            }
        }
    }

    private void offer(Lane lane) {
        if (!lane.inLine && lane.backlog() > 0) {
            lane.inLine = line.add(lane);
        }
    }

    /** A lane that has filled a datagram goes to the back, so that a long message holds up no others. */
    private static void rotate(ArrayDeque<Lane> waiting, Lane lane) {
        if (lane.equals(waiting.peek())) {
            waiting.add(waiting.remove());
        }
    }

    private void deliver(Item item, List<Runnable> callbacks) {
        Lane lane = requireNonNull(item.lane);
        lane.delivered(item);
        if (item.parts == 0 && item.isSent()) {
            opened = true;
            forget(item);
            if (item.onDelivery != null) {
                callbacks.add(item.onDelivery);
            }
        }
        offer(lane);
        if (lane.isIdle()) {
            lanes.remove(lane.key);
            firstLane = lane.key == FIRST_LANE ? null : firstLane;
        }
    }

    private boolean forget(Item item) {
        bytes -= item.message.body().length + ITEM_OVERHEAD_BYTES;
        node.queuedBytes -= ITEM_OVERHEAD_BYTES + (--item.message.holders == 0 ? item.message.body().length : 0);
        messages--;
        return true;
    }
}
