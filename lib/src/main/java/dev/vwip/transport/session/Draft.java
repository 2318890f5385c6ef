package dev.vwip.transport.session;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.Packets;
import java.util.List;

/** A guaranteed datagram that is being filled. */
final class Draft {
    /** The most datagrams that one AFTER frame names. */
    static final int MAX_AFTER = Packets.FRAME_DATA_BYTES / 4;

    /** A message that leaves this much of an empty datagram free is not split to fill up another. */
    private static final int WHOLE_MARGIN_BYTES = 100;

    final Flight flight = new Flight(Flight.Kind.GUARANTEED);
    private final byte[] bytes;
    private final int limit;
    private int at;
    private boolean guaranteedType;

    /** Frames go from {@code at}, and the datagram takes {@code limit} bytes at most. */
    Draft(byte[] bytes, int at, int limit) {
        this.bytes = bytes;
        this.at = at;
        this.limit = limit;
    }

    /**
     * Adds as many frames of a message as fit, to be handled after the given datagrams.
     *
     * @return false if it added none
     */
    boolean add(Lane.Item item, List<Flight> earlier) {
        int named = flight.after.size();
        for (Flight each : earlier) {
            if (!each.equals(flight) && !flight.after.contains(each)) {
                flight.after.add(each);
            }
        }
        int from = item.nextFrame;
        if (flight.after.size() <= MAX_AFTER) {
            write(item);
        }
        if (item.nextFrame == from) {
            flight.after.subList(named, flight.after.size()).clear();
            return false;
        }
        flight.items.add(item);
        return true;
    }

    private void write(Lane.Item item) {
        Encoded message = item.message;
        boolean guaranteed = guaranteedType || message.type().guaranteed();
        int end = limit
                - (guaranteed ? 0 : Packets.FRAME_HEADER_BYTES)
                - (flight.after.isEmpty() ? 0 : Packets.FRAME_HEADER_BYTES + 4 * flight.after.size());
        int rest = message.wireBytes(item.nextFrame);
        if (at + rest > end && rest <= limit - WHOLE_MARGIN_BYTES && !flight.items.isEmpty()) {
            return;
        }
        int fullFrame = Packets.FRAME_HEADER_BYTES + Packets.FRAME_DATA_BYTES;
        while (!item.isSent() && at + Math.min(message.wireBytes(item.nextFrame), fullFrame) <= end) {
            at = Packets.putFrame(bytes, at, message.type(), item.id, message.body(), item.nextFrame++);
            guaranteedType = guaranteed;
        }
    }

    /** Writes the closing frames, and returns the datagram's length. */
    int finish(Sessions node) {
        // A last movement travels guaranteed, and 0.5 allows the flag only beside a frame of a guaranteed type.
        if (!flight.items.isEmpty() && !guaranteedType) {
            at = Packets.putKeepalive(bytes, at, node.takeMessageId());
        }
        if (!flight.after.isEmpty()) {
            at = Packets.putFrameHeader(
                    bytes, at, MessageType.AFTER.code(), node.takeMessageId(), 1, 0, 4 * flight.after.size());
            for (Flight earlier : flight.after) {
                Bytes.putI32(bytes, at, earlier.packet);
                at += 4;
            }
        }
        return at;
    }
}
