package dev.vwip.transport.session;

import dev.vwip.transport.session.Lane.Item;
import dev.vwip.wire.codec.Packets;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A session's guaranteed messages, from {@code send} until they are acknowledged: which may go, and in what datagram. */
final class SendQueue {
    private static final long FIRST_LANE = Long.MIN_VALUE;
    private static final int ITEM_OVERHEAD_BYTES = 64;

    /** A message up to this size is never split between datagrams; the rest of the room is for an ACKNOWLEDGE. */
    private static final int WHOLE_BYTES = 1100;

    /** Leaves room for the KEEPALIVE frame that a datagram of nothing but last movements needs. */
    private static final int FULL_BYTES = Packets.MAX_SENT_BYTES - Packets.FRAME_HEADER_BYTES;

    private final Map<Long, Lane> lanes = new HashMap<>();
    private final ArrayDeque<Lane> ready = new ArrayDeque<>(2);

    /**
     * Messages that are in no lane yet: new ones, and those behind a FIRST that has not arrived or a LAST that cannot go.
     * When a crowd leaves, most sessions end before their new messages need one.
     */
    private final ArrayDeque<Item> held = new ArrayDeque<>(2);

    private boolean firstPending;

    /** The session's first message travels alone, so that it fits what may be sent to an unproven address. */
    private boolean opened;

    private long bytes;
    private int messages;

    void add(Item item) {
        bytes += cost(item);
        messages++;
        held.add(item);
    }

    long bytes() {
        return bytes;
    }

    int messages() {
        return messages;
    }

    boolean hasReady() {
        admit();
        return !ready.isEmpty();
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
            lane.removeWaiting(item -> item.order == Order.REPLACEABLE && item.nextFrame == 0 && forget(item));
        }
    }

    /**
     * Writes frames from {@code at} until the datagram is full, and returns where they end.
     *
     * @param pipelined whether the peer takes a message's frames in any order
     * @param carried receives the lanes that the datagram carries
     */
    int fill(byte[] out, int at, boolean pipelined, List<Lane> carried) {
        while (!ready.isEmpty()) {
            Lane lane = ready.peek();
            int end = fillFrom(lane, out, at);
            Item waiting = lane.waiting();
            if (end == at && waiting != null) {
                break;
            }
            if (end > at) {
                lane.unacknowledged++;
                carried.add(lane);
                at = end;
            }
            if (pipelined && waiting != null && waiting.nextFrame > 0 && !lane.hasSent()) {
                break;
            }
            ready.remove().ready = false;
            retireIfDone(lane);
        }
        return at;
    }

    private static int fillFrom(Lane lane, byte[] out, int at) {
        for (Item item = lane.waiting(); item != null; item = lane.waiting()) {
            int rest = item.message.wireBytes(item.nextFrame);
            if (at + rest > FULL_BYTES && (lane.hasSent() || rest <= WHOLE_BYTES)) {
                break;
            }
            at = writeFrames(item, out, at);
            if (item.nextFrame < item.message.frameCount()) {
                break;
            }
            lane.markSent();
            if (lane.unacknowledged > 0) {
                break;
            }
        }
        return at;
    }

    private static int writeFrames(Item item, byte[] out, int at) {
        Encoded message = item.message;
        while (item.nextFrame < message.frameCount()) {
            int frameBytes =
                    Math.min(message.wireBytes(item.nextFrame), Packets.FRAME_HEADER_BYTES + Packets.FRAME_DATA_BYTES);
            if (at + frameBytes > FULL_BYTES) {
                break;
            }
            at = Packets.putFrame(out, at, message.type(), item.id, message.body(), item.nextFrame++);
        }
        return at;
    }

    /** One of the lane's datagrams has arrived. The callbacks of delivered messages go to {@code delivered}. */
    void acknowledged(Lane lane, List<Runnable> delivered) {
        if (--lane.unacknowledged > 0) {
            return;
        }
        for (Item item = lane.takeSent(); item != null; item = lane.takeSent()) {
            forget(item);
            if (item.onDelivery != null) {
                delivered.add(item.onDelivery);
            }
        }

        opened = true;
        offer(lane);
        retireIfDone(lane);
    }

    void clear() {
        lanes.clear();
        ready.clear();
        held.clear();
        bytes = 0;
        messages = 0;
    }

    private void retireIfDone(Lane lane) {
        if (lane.unacknowledged == 0 && lane.backlog() == 0 && !lane.ready) {
            lanes.remove(lane.key);
            firstPending &= lane.key != FIRST_LANE;
            admit();
        }
    }

    private void admit() {
        while (!held.isEmpty() && admissible(held.peek().order)) {
            Item item = held.remove();
            firstPending |= item.order == Order.FIRST;
            Lane lane = lanes.computeIfAbsent(item.order == Order.FIRST ? FIRST_LANE : item.laneKey, Lane::new);
            lane.add(item);
            offer(lane);
        }
    }

    private boolean admissible(Order order) {
        return switch (order) {
            case FIRST -> opened || lanes.isEmpty();
            case LAST -> lanes.isEmpty();
            case LANE, REPLACEABLE -> !firstPending;
        };
    }

    private void offer(Lane lane) {
        if (!lane.ready && lane.unacknowledged == 0 && lane.backlog() > 0) {
            lane.ready = true;
            ready.add(lane);
        }
    }

    private boolean forget(Item item) {
        bytes -= cost(item);
        messages--;
        return true;
    }

    private static int cost(Item item) {
        return item.message.body().length + ITEM_OVERHEAD_BYTES;
    }
}
