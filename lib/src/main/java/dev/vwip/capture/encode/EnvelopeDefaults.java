package dev.vwip.capture.encode;

import dev.vwip.capture.Endpoint;
import dev.vwip.capture.decode.FlowTable;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.decode.SeenPackets;
import dev.vwip.capture.ip.Endpoints;
import dev.vwip.capture.ip.FlowKey;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.MxpUrl;
import dev.vwip.wire.codec.Packets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what a line says around its messages, and makes up what it leaves out: time, addresses and ids. */
final class EnvelopeDefaults {
    private static final int LOOPBACK = 0x7f000001;
    private static final long STEP_NANOS = 1_000_000;

    private final Map<FlowKey, Sender> senders = new LruMap<>(FlowTable.MAX_FLOWS);
    private final SeenPackets used = new SeenPackets();
    private Endpoint participant = Endpoints.ipv4(LOOPBACK, 40_000);
    private Endpoint bubble = Endpoints.ipv4(LOOPBACK, MxpUrl.DEFAULT_PORT);
    private long latestNanos = Packets.EPOCH_MILLIS * 1_000_000 - STEP_NANOS;
    private int serial;

    /** The counters of one session. */
    final class Sender {
        final FlowKey route;
        private int number = ++serial;
        private int packet;
        private int message;
        private @Nullable Long openedAt;

        private Sender(FlowKey route) {
            this.route = route;
        }

        int messageId(LineValue given) {
            message = given.given() ? given.u32() : message + 1;
            return message;
        }

        /** The wanted id, unless that would make its datagram a repeat; else the next that is free. */
        int packetId(@Nullable Integer wanted) {
            if (wanted != null && used.add(number, wanted)) {
                packet = Math.max(packet, wanted);
                return wanted;
            }
            do {
                packet++;
            } while (!used.add(number, packet));
            return packet;
        }

        /** A packet id as it was given, even where that repeats one. */
        int exactPacketId(LineValue given) {
            if (!given.given()) {
                return packetId(null);
            }
            used.add(number, given.u32());
            return given.u32();
        }

        /** As for the reader, a second opening starts a new session. */
        void opens(long epochNanos) {
            if (openedAt != null && Packets.time(openedAt) != Packets.time(epochNanos)) {
                number = ++serial;
                packet = 0;
            }
            openedAt = epochNanos;
        }
    }

    long time(LineValue line) {
        long step = Math.min(STEP_NANOS, Long.MAX_VALUE - latestNanos);
        latestNanos = line.key("time").given() ? line.key("time").epochNanos() : latestNanos + step;
        return latestNanos;
    }

    /** An address that is left out is the latest participant's or its bubble's, whichever usually sends the type. */
    Sender sender(LineValue line, @Nullable MessageType type) {
        Endpoint from = line.key("src").given() ? line.key("src").endpoint() : null;
        Endpoint to = line.key("dst").given() ? line.key("dst").endpoint() : null;
        if (from == null) {
            from = (to == null ? type != null && isFromBubble(type) : !to.equals(bubble) && !opens(type))
                    ? bubble
                    : participant;
        }
        if (to == null) {
            to = from.equals(bubble) ? participant : bubble;
        }
        bubble = opens(type) ? to : bubble;
        participant = to.equals(bubble) ? from : participant;
        FlowKey route = new FlowKey(
                from, to, line.key("session").given() ? line.key("session").u32() : 1);
        return senders.computeIfAbsent(route, Sender::new);
    }

    private static boolean opens(@Nullable MessageType type) {
        return type != null && type.opens();
    }

    private static boolean isFromBubble(MessageType type) {
        return switch (type) {
            case MOVEMENT_EVENT, ACTION_EVENT, TELEMETRY_EVENT -> false;
            case REFUSAL, ACKNOWLEDGE -> true;
            default -> type.name().endsWith("_RESPONSE") || type.name().endsWith("_EVENT");
        };
    }
}
