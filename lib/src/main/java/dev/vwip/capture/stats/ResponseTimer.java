package dev.vwip.capture.stats;

import dev.vwip.capture.CaptureStats.Timing;
import dev.vwip.capture.decode.Flow;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Matches acknowledgements to datagrams and responses to requests, and times both. */
final class ResponseTimer {
    static final int MAX_AWAITED = 65_536;

    /** A copy that follows sooner was recorded on a second interface, and not sent again. */
    private static final long SOONEST_RESEND_NANOS = 10_000_000;

    private final Map<Long, Sent> datagrams = new LruMap<>(MAX_AWAITED);
    private final Map<Long, Request> requests = new LruMap<>(MAX_AWAITED);
    private final Map<MessageType, Histogram> responses = new EnumMap<>(MessageType.class);
    private final Histogram roundTrips = new Histogram(2);

    /** @param timeable false once it has been resent or acknowledged */
    private record Sent(long epochNanos, int resendCount, boolean timeable) {}

    private record Request(long epochNanos, MessageType type) {}

    /** Takes note of a datagram, and returns whether its sender had sent it before. */
    boolean isResend(PacketView packet) {
        if (!packet.frames().guaranteed()) {
            return false;
        }
        Long key = key(packet.flow(), packet.frames().packet());
        long now = packet.datagram().epochNanos();
        int count = packet.frames().resendCount();
        Sent before = datagrams.get(key);
        if (before != null && count == before.resendCount && now - before.epochNanos < SOONEST_RESEND_NANOS) {
            return false;
        }
        boolean resend = packet.repeat() || count > 0;
        datagrams.put(key, new Sent(now, count, !resend));
        return resend;
    }

    /** Only a chosen request is timed, but its answer need not be chosen. */
    void message(MessageView message, boolean chosen) {
        Flow flow = message.packet().flow();
        long now = message.packet().datagram().epochNanos();
        if (message.layout().asks && chosen) {
            requests.put(key(flow, message.id()), new Request(now, message.type()));
        } else if (message.layout().answers) {
            answered(requests.remove(key(flow.partner, Bytes.i32(message.bytes(), message.start()))), now);
        } else if (message.type() == MessageType.ACKNOWLEDGE) {
            for (int at = message.start(); at < message.end(); at += 4) {
                acknowledged(key(flow.partner, Bytes.i32(message.bytes(), at)), now);
            }
        }
    }

    Timing roundTrip() {
        return timing("round trip", roundTrips);
    }

    List<Timing> responses() {
        List<Timing> timings = new ArrayList<>();
        responses.forEach((type, times) -> timings.add(timing(type.name(), times)));
        return List.copyOf(timings);
    }

    private void answered(@Nullable Request request, long now) {
        if (request != null && now >= request.epochNanos) {
            responses
                    .computeIfAbsent(request.type, type -> new Histogram(2))
                    .recordValue((now - request.epochNanos) / 1000);
        }
    }

    private void acknowledged(Long key, long now) {
        Sent sent = datagrams.get(key);
        if (sent != null && sent.timeable && now >= sent.epochNanos) {
            roundTrips.recordValue((now - sent.epochNanos) / 1000);
            datagrams.put(key, new Sent(sent.epochNanos, sent.resendCount, false));
        }
    }

    private static Long key(@Nullable Flow flow, int id) {
        return (flow == null ? 0L : flow.serial) << 32 | Integer.toUnsignedLong(id);
    }

    private static Timing timing(String name, Histogram micros) {
        return new Timing(
                name,
                micros.getTotalCount(),
                micros.getValueAtPercentile(50) / 1000.0,
                micros.getValueAtPercentile(99) / 1000.0,
                micros.getMaxValue() / 1000.0);
    }
}
