package dev.vwip.capture.history;

import static java.util.Objects.requireNonNull;

import dev.vwip.capture.decode.MessageView;
import dev.vwip.wire.MessageType;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;

/**
 * A capture's messages on disk, by number. Who carried each is in a file of its own, so that one connection's
 * messages are found without reading the others.
 *
 * <pre>
 * carriers  2 × connection + side i32
 * places    nanos i64 | offset in bodies i64
 * bodies    type u8 | packet i32 | message id i32 | length i32 | body
 * </pre>
 */
final class MessageLog implements Closeable {
    private static final int PLACE_BYTES = 16;
    private static final int HEAD_BYTES = 13;

    private final SpillFile carriers = new SpillFile();
    private final SpillFile places = new SpillFile();
    private final SpillFile bodies = new SpillFile();
    private final List<CapturedPeer> peers;
    private long count;

    MessageLog(List<CapturedPeer> peers) throws IOException {
        this.peers = peers;
    }

    long count() {
        return count;
    }

    void append(MessageView message, long nanos, CapturedPeer peer, int side) throws IOException {
        int length = message.end() - message.start();
        carriers.append(Integer.BYTES).putInt(2 * peer.number() + side);
        places.append(PLACE_BYTES).putLong(nanos).putLong(bodies.size());
        bodies.append(HEAD_BYTES + length)
                .put((byte) message.type().code())
                .putInt(message.packet().frames().packet())
                .putInt(message.id())
                .putInt(length)
                .put(message.bytes(), message.start(), length);
        count++;
    }

    void flush() throws IOException {
        carriers.flush();
        places.flush();
        bodies.flush();
    }

    /** How many messages have come by this time, those at it included. */
    long countAt(long nanos) throws IOException {
        SpillFile.Window place = places.window(PLACE_BYTES);
        long low = 0;
        for (long high = count; low < high; ) {
            long middle = (low + high) >>> 1;
            if (place.at(middle * PLACE_BYTES, PLACE_BYTES).getLong() <= nanos) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    void read(long first, long last, Predicate<CapturedPeer> wanted, WorldHistory.Listener listener)
            throws IOException {
        SpillFile.Window carrier = carriers.window(1 << 16);
        SpillFile.Window place = places.window(1 << 11);
        SpillFile.Window body = bodies.window(1 << 13);
        for (long at = Math.max(first, 1) - 1, end = Math.min(last, count); at < end; at++) {
            int carried = carrier.at(at * Integer.BYTES, Integer.BYTES).getInt();
            CapturedPeer peer = peers.get(carried / 2);
            if (wanted.test(peer)) {
                ByteBuffer where = place.at(at * PLACE_BYTES, PLACE_BYTES);
                long nanos = where.getLong();
                long offset = where.getLong();
                ByteBuffer head = body.at(offset, HEAD_BYTES);
                MessageType type = requireNonNull(MessageType.ofCode(head.get() & 0xff));
                int packet = head.getInt();
                int id = head.getInt();
                byte[] bytes = new byte[head.getInt()];
                body.at(offset + HEAD_BYTES, bytes.length).get(bytes);
                boolean fromBubble = carried % 2 == peer.bubbleSide;
                listener.message(new LoggedMessage(at + 1, nanos, peer, fromBubble, packet, id, type, bytes));
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (carriers;
                places) {
            bodies.close();
        }
    }
}
