package dev.vwip.bubble;

import dev.vwip.transport.Counter;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.world.Snapshot;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A bubble at one moment.
 *
 * @param objects its own objects and its neighbours' that it perceives
 */
public record BubbleStatus(
        BubbleInfo bubble, List<Member> participants, List<Neighbour> links, int objects, Map<Counter, Long> counters) {
    /** A connected participant. */
    public record Member(
            UUID id,
            String identifier,
            UUID avatarId,
            InetSocketAddress address,
            boolean extended,
            boolean daemon,
            int objects,
            Duration roundTrip) {}

    /** A linked bubble, with its centre in this one's coordinates. */
    public record Neighbour(
            BubbleInfo bubble, InetSocketAddress address, boolean extended, int objects, Duration roundTrip) {}

    /** An object; one that is not local lives in a neighbour. */
    public record Resident(Snapshot object, boolean local) {}
}
