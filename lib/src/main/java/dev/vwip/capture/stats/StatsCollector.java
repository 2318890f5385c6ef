package dev.vwip.capture.stats;

import dev.vwip.capture.CaptureStats;
import dev.vwip.capture.CaptureStats.Peer;
import dev.vwip.capture.CaptureStats.Share;
import dev.vwip.capture.CaptureSummary;
import dev.vwip.capture.Endpoint;
import dev.vwip.capture.MessageFilter;
import dev.vwip.capture.decode.BodyField;
import dev.vwip.capture.decode.FieldVisitor;
import dev.vwip.capture.decode.MessageSelector;
import dev.vwip.capture.decode.MessageSink;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.capture.decode.TableCache;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.table.Table;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Payload;
import dev.vwip.wire.codec.Packets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts a capture's messages and bytes by type, peer and property. */
public final class StatsCollector implements MessageSink {
    /** Further peers, and further properties, are counted together. */
    static final int MAX_ROWS = 32_768;

    private final NameResolver names;
    private final MessageSelector selector;
    private final long[] typeCounts = new long[256];
    private final long[] typeBytes = new long[256];
    private final Map<Endpoint, PeerCounts> peers = new HashMap<>();
    private final Map<String, PropertyCounts> properties = new HashMap<>();
    private final ResponseTimer timer = new ResponseTimer();
    private final TrafficTimeline timeline = new TrafficTimeline();
    private int messagesInPacket;
    private long datagrams;
    private long repeats;
    private long bytes;
    private long resends;

    private static final class PeerCounts {
        private final TrafficCounter sent = new TrafficCounter();
        private final TrafficCounter received = new TrafficCounter();
        private String name = "";
        private long resends;
    }

    private static final class PropertyCounts {
        private long values;
        private long bits;
    }

    public StatsCollector(NameResolver names, MessageFilter filter) {
        this.names = names;
        this.selector = new MessageSelector(filter, names);
    }

    @Override
    public void message(MessageView message) {
        boolean movement = message.type() == MessageType.MOVEMENT_EVENT;
        if (!movement) {
            names.learn(message);
        }
        boolean kept = selector.keeps(message);
        if (!movement) {
            timer.message(message, kept);
        }
        if (kept) {
            int length = message.wireBytes();
            messagesInPacket++;
            typeCounts[message.type().code()]++;
            typeBytes[message.type().code()] += length + (long) Packets.FRAME_HEADER_BYTES * Packets.frameCount(length);
            if (message.layout().describesObject) {
                new StateSizes(message).walk(message);
            }
        }
    }

    @Override
    public void packet(PacketView packet) {
        if (!selector.keeps(packet, messagesInPacket > 0)) {
            return;
        }
        UdpDatagram datagram = packet.datagram();
        datagrams++;
        repeats += packet.repeat() ? 1 : 0;
        PeerCounts sender = peer(packet.flow().origin.from());
        sender.sent.add(1, messagesInPacket, datagram.length());
        sender.name = packet.flow().name.isEmpty() ? sender.name : packet.flow().name;
        PeerCounts receiver = peer(packet.flow().origin.to());
        receiver.received.add(1, messagesInPacket, datagram.length());
        receiver.name = receiver.name.isEmpty() ? packet.flow().receiverName() : receiver.name;
        timeline.add(datagram.epochNanos(), messagesInPacket, datagram.length());
        bytes += datagram.length();
        messagesInPacket = 0;
        if (timer.isResend(packet)) {
            sender.resends++;
            resends++;
        }
    }

    public CaptureStats stats(CaptureSummary whole) {
        CaptureSummary summary = new CaptureSummary(
                whole.packets(),
                whole.untimed(),
                datagrams,
                repeats,
                Arrays.stream(typeCounts).sum(),
                whole.skipped(),
                whole.unknownLinkTypes(),
                whole.damage());
        return new CaptureStats(
                summary,
                timeline.start(),
                timeline.duration(),
                bytes,
                resends,
                types(),
                peers(),
                properties(),
                timer.roundTrip(),
                timer.responses(),
                timeline.width(),
                timeline.slices());
    }

    private PeerCounts peer(Endpoint address) {
        PeerCounts known = peers.get(address);
        return known != null
                ? known
                : peers.computeIfAbsent(peers.size() < MAX_ROWS ? address : Endpoint.NONE, key -> new PeerCounts());
    }

    private List<Share> types() {
        List<Share> shares = new ArrayList<>();
        for (MessageType type : MessageType.values()) {
            if (typeCounts[type.code()] > 0) {
                shares.add(new Share(type.name(), typeCounts[type.code()], typeBytes[type.code()]));
            }
        }
        return largestFirst(shares);
    }

    private List<Share> properties() {
        List<Share> shares = new ArrayList<>();
        properties.forEach((name, counts) -> shares.add(new Share(name, counts.values, (counts.bits + 7) / 8)));
        return largestFirst(shares);
    }

    private List<Peer> peers() {
        List<Peer> rows = new ArrayList<>();
        peers.forEach((address, counts) -> rows.add(
                new Peer(address, counts.name, counts.sent.traffic(), counts.received.traffic(), counts.resends)));
        rows.sort(Comparator.comparingLong((Peer peer) -> -peer.sent().bytes()).thenComparing(Peer::address));
        return List.copyOf(rows);
    }

    private static List<Share> largestFirst(List<Share> shares) {
        shares.sort(Comparator.comparingLong((Share share) -> -share.bytes()).thenComparing(Share::name));
        return List.copyOf(shares);
    }

    /** Finds the states and deltas of one message. */
    private final class StateSizes extends FieldVisitor {
        private final MessageView message;

        StateSizes(MessageView message) {
            this.message = message;
        }

        @Override
        protected void value(BodyField field, byte[] body, int start, int end) {
            if (field.delta) {
                names.readState(message, body, start, end, (table, data) -> add(table, table.bitsByChange(data)));
            }
        }

        @Override
        protected void close(BodyField field, byte[] body, int start, int end) {
            if (field.payload && string(body, start, start + 4).equals(Payload.VWIP)) {
                int from = start + PAYLOAD_DATA_AT;
                names.readState(message, body, from, end, (table, data) -> add(table, table.bitsByProperty(data)));
            }
        }

        private Table add(Table table, Map<String, Integer> bitsByName) {
            bitsByName.forEach((property, bits) -> {
                String name = TableCache.name(table) + "." + property;
                String row = properties.size() < MAX_ROWS || properties.containsKey(name) ? name : "(others)";
                PropertyCounts counts = properties.computeIfAbsent(row, key -> new PropertyCounts());
                counts.values++;
                counts.bits += bits;
            });
            return table;
        }
    }
}
