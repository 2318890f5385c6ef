package dev.vwip.capture;

import dev.vwip.capture.CaptureStats.Peer;
import dev.vwip.capture.CaptureStats.Share;
import dev.vwip.table.Table;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.Packets;
import dev.vwip.wire.Payload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts a capture's messages and bytes by type, peer and property. */
final class Census implements Sink {
    /** Further peers, and further properties, are counted together. */
    static final int MAX_ROWS = 32_768;

    private final Directory directory;
    private final long[] typeCounts = new long[256];
    private final long[] typeBytes = new long[256];
    private final Map<Endpoint, PeerCounts> peers = new HashMap<>();
    private final Map<String, PropertyCounts> properties = new HashMap<>();
    private final Delays delays = new Delays();
    private final Timeline timeline = new Timeline();
    private int messagesInPacket;
    private long bytes;
    private long resends;

    private static final class PeerCounts {
        private final Volume sent = new Volume();
        private final Volume received = new Volume();
        private String name = "";
        private long resends;
    }

    private static final class PropertyCounts {
        private long values;
        private long bits;
    }

    Census(Directory directory) {
        this.directory = directory;
    }

    @Override
    public void message(MessageView message) {
        int length = message.end() - message.start();
        messagesInPacket++;
        typeCounts[message.type().code()]++;
        typeBytes[message.type().code()] += length + (long) Packets.FRAME_HEADER_BYTES * Packets.frameCount(length);
        if (message.type() != MessageType.MOVEMENT_EVENT) {
            directory.learn(message);
            delays.message(message);
            if (message.shape().describesObject) {
                new States(message).walk(message);
            }
        }
    }

    @Override
    public void packet(PacketView packet) {
        Datagram datagram = packet.datagram();
        PeerCounts sender = peer(datagram.from());
        sender.sent.add(1, messagesInPacket, datagram.length());
        sender.name = packet.flow().name.isEmpty() ? sender.name : packet.flow().name;
        peer(datagram.to()).received.add(1, messagesInPacket, datagram.length());
        timeline.add(datagram.epochNanos(), messagesInPacket, datagram.length());
        bytes += datagram.length();
        messagesInPacket = 0;
        if (delays.isResend(packet)) {
            sender.resends++;
            resends++;
        }
    }

    CaptureStats stats(CaptureSummary summary) {
        return new CaptureStats(
                summary,
                timeline.start(),
                timeline.duration(),
                bytes,
                resends,
                types(),
                peers(),
                properties(),
                delays.roundTrip(),
                delays.responses(),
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
    private final class States extends FieldWalk {
        private final MessageView message;

        States(MessageView message) {
            this.message = message;
        }

        @Override
        void value(Slot slot, byte[] body, int start, int end) {
            if (slot.delta) {
                directory.readState(message, body, start, end, (table, data) -> add(table, table.bitsByChange(data)));
            }
        }

        @Override
        void close(Slot slot, byte[] body, int start, int end) {
            if (slot.payload && string(body, start, start + 4).equals(Payload.VWIP)) {
                int from = start + PAYLOAD_DATA_AT;
                directory.readState(message, body, from, end, (table, data) -> add(table, table.bitsByProperty(data)));
            }
        }

        private Table add(Table table, Map<String, Integer> bitsByName) {
            bitsByName.forEach((property, bits) -> {
                String name = Tables.name(table) + "." + property;
                String row = properties.size() < MAX_ROWS || properties.containsKey(name) ? name : "(others)";
                PropertyCounts counts = properties.computeIfAbsent(row, key -> new PropertyCounts());
                counts.values++;
                counts.bits += bits;
            });
            return table;
        }
    }
}
