package dev.vwip.capture.history;

import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.PacketReader;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the guaranteed datagrams that their receiver handled later than the capture first shows them: one that had to
 * be sent again before it was acknowledged, and one that had to wait for those that its AFTER frame names.
 */
final class DeliveryTracker {
    private static final int MAX_IN_FLIGHT = 65_536;
    private static final int MAX_LATE = 1_000_000;

    private final Map<Long, InFlight> recent = new LruMap<>(MAX_IN_FLIGHT);
    private int late;

    private static final class InFlight {
        final CapturedPeer peer;
        final int side;
        final int packet;
        final List<InFlight> followers = new ArrayList<>(0);
        boolean seen;
        boolean resent;
        boolean acknowledged;

        InFlight(CapturedPeer peer, int side, int packet) {
            this.peer = peer;
            this.side = side;
            this.packet = packet;
        }
    }

    /** Takes a datagram, once so many messages have passed. */
    void packet(PacketView packet, CapturedPeer peer, int side, long position) {
        PacketReader frames = packet.frames();
        InFlight own = frames.guaranteed() ? entry(peer, side, frames.packet()) : null;
        if (own != null && !own.seen) {
            own.seen = true;
            own.followers.forEach(follower -> delay(follower, position));
        } else if (own != null) {
            own.resent |= !own.acknowledged && frames.resendCount() > 0;
        }
        while (!packet.repeat() && frames.nextFrame()) {
            boolean acknowledges = frames.type() == MessageType.ACKNOWLEDGE;
            boolean follows = frames.type() == MessageType.AFTER;
            for (int at = 0; (acknowledges || follows) && at + 4 <= frames.size(); at += 4) {
                int named = Bytes.i32(frames.bytes(), frames.dataOffset() + at);
                if (acknowledges) {
                    peer.acknowledges[side] = true;
                    acknowledged(recent.get(key(peer, 1 - side, named)), position);
                } else if (own != null) {
                    entry(peer, side, named).followers.add(own);
                }
            }
        }
        frames.rewind();
    }

    /** What was sent again and again with no answer never arrived, unless the capture lacks the answers. */
    void finish() {
        for (InFlight flight : recent.values()) {
            if (flight.resent && !flight.acknowledged && flight.peer.acknowledges[1 - flight.side]) {
                delay(flight, CapturedPeer.NEVER);
            }
        }
    }

    private void acknowledged(@Nullable InFlight flight, long position) {
        if (flight != null && !flight.acknowledged) {
            flight.acknowledged = true;
            if (flight.resent) {
                delay(flight, position);
            }
        }
    }

    private void delay(InFlight first, long position) {
        for (Deque<InFlight> next = new ArrayDeque<>(List.of(first)); !next.isEmpty() && late < MAX_LATE; ) {
            InFlight flight = next.remove();
            Int2LongMap handledAt = flight.peer.handledAt[flight.side];
            if (handledAt.get(flight.packet) < position) {
                late += handledAt.put(flight.packet, position) == 0 ? 1 : 0;
                next.addAll(flight.followers);
            }
        }
    }

    private InFlight entry(CapturedPeer peer, int side, int packet) {
        return recent.computeIfAbsent(key(peer, side, packet), key -> new InFlight(peer, side, packet));
    }

    private static long key(CapturedPeer peer, int side, int packet) {
        return (2L * peer.number() + side) << 32 | Integer.toUnsignedLong(packet);
    }
}
