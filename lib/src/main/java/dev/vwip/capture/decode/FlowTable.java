package dev.vwip.capture.decode;

import dev.vwip.capture.Endpoint;
import dev.vwip.capture.ip.FlowKey;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.PacketReader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sessions in a capture, each paired with its other direction. */
public final class FlowTable {
    public static final int MAX_FLOWS = 32_768;

    /** How far a session's packet ids may have gone on when it turns up at another address. */
    private static final int MAX_PACKET_GAP = 1 << 21;

    private final Map<FlowKey, Flow> bySession = new LruMap<>(MAX_FLOWS);
    private final Map<FlowKey, Flow> byOpeningPacket = new LruMap<>(MAX_FLOWS);
    private final Map<FlowKey, Flow> latest = new LruMap<>(MAX_FLOWS);
    /** By session id and one end, with the other end left out. */
    private final Map<FlowKey, Flow> byOneEnd = new LruMap<>(2 * MAX_FLOWS);

    private int serial;

    /** Whether MXP has been seen between the datagram's ends. */
    boolean connects(UdpDatagram datagram) {
        FlowKey route = new FlowKey(datagram.from(), datagram.to(), 0);
        return latest.get(route) != null || latest.get(route.reversed(0)) != null;
    }

    /** Returns the datagram's flow, and leaves the packet's cursor before its first frame. */
    Flow of(UdpDatagram datagram, PacketReader packet) {
        packet.nextFrame();
        MessageType first = packet.type();
        FlowKey route = new FlowKey(datagram.from(), datagram.to(), packet.session());
        Flow flow = bySession.get(route);
        if (first != null && first.opens()) {
            flow = opening(route, flow, packet);
        } else if (flow == null) {
            flow = moved(route, packet.packet());
            if (flow == null) {
                flow = create(route);
                pair(flow, otherDirection(route, packet));
            }
        }
        flow.lastPacket = packet.packet();
        packet.rewind();
        return flow;
    }

    /**
     * The session that has one end of this route, if it has come here with its other end. Programs that count their
     * sessions share small ids, so such an id is only followed where the capture has the key that lets it move.
     */
    private @Nullable Flow moved(FlowKey route, int packet) {
        for (FlowKey end : ends(route)) {
            Flow known = byOneEnd.get(end);
            if (known != null
                    && (known.mayMove || route.number() >>> 16 != 0)
                    && Math.abs((long) (packet - known.lastPacket)) < MAX_PACKET_GAP) {
                return enter(known.movedTo(route));
            }
        }
        return null;
    }

    private static List<FlowKey> ends(FlowKey route) {
        return List.of(
                new FlowKey(route.from(), Endpoint.NONE, route.number()),
                new FlowKey(Endpoint.NONE, route.to(), route.number()));
    }

    /** The flow has carried an ADDRESS_KEY. */
    static void allowMoving(Flow flow) {
        flow.mayMove = true;
        if (flow.partner != null) {
            flow.partner.mayMove = true;
        }
    }

    /** A restarted peer may use the same port, session id and packet ids again, but not the same time. */
    private Flow opening(FlowKey route, @Nullable Flow known, PacketReader packet) {
        Flow flow = known;
        if (flow != null && flow.openedAt != null && flow.openedAt != packet.firstSent()) {
            if (flow.partner != null) {
                bySession.remove(flow.partner.route);
            }
            flow = null;
        }
        flow = flow == null ? create(route) : flow;
        flow.openedAt = packet.firstSent();
        byOpeningPacket.put(new FlowKey(route.from(), route.to(), packet.packet()), flow);
        return flow;
    }

    /** Sessions that share two sockets are told apart by the packet that the answer acknowledges first. */
    private @Nullable Flow otherDirection(FlowKey route, PacketReader packet) {
        if (packet.type() == MessageType.ACKNOWLEDGE && packet.size() >= 4) {
            Flow opener = byOpeningPacket.remove(route.reversed(Bytes.i32(packet.bytes(), packet.dataOffset())));
            if (opener != null) {
                return opener;
            }
        }
        return latest.get(route.reversed(0));
    }

    private static void pair(Flow flow, @Nullable Flow other) {
        if (other != null && other.partner == null) {
            flow.partner = other;
            flow.connection = other.connection;
            other.partner = flow;
        }
    }

    private Flow create(FlowKey route) {
        return enter(new Flow(route, ++serial));
    }

    private Flow enter(Flow flow) {
        FlowKey route = flow.route;
        for (FlowKey end : ends(route)) {
            byOneEnd.put(end, flow);
        }
        bySession.put(route, flow);
        latest.put(new FlowKey(route.from(), route.to(), 0), flow);
        return flow;
    }
}
