package dev.vwip.capture.edit;

import dev.vwip.capture.Endpoint;
import dev.vwip.capture.MessageFilter.Moment;
import dev.vwip.capture.decode.Flow;
import dev.vwip.capture.decode.MessageSelector;
import dev.vwip.capture.decode.MessageSink;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.capture.decode.SeenPackets;
import dev.vwip.capture.history.SpillFile;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps the datagrams of a span as they are, on disk, until what must come before them is known. */
final class SpanRecorder implements MessageSink, Closeable {
    private static final int HEAD_BYTES = 8 + 2 * 20 + 4 + 1 + 2;
    private static final int MAX_UNFINISHED_BYTES = 24 << 20;

    /** @param earlier whether it repeats a datagram from before the span */
    record Kept(long epochNanos, Endpoint from, Endpoint to, int connection, boolean earlier, byte[] bytes) {}

    /** The frames of one message that came before the span, which does not end before it. */
    record Unfinished(int connection, int session, Endpoint from, List<byte[]> frames) {}

    /** Takes kept datagrams in order. */
    interface Listener {
        void datagram(Kept kept) throws IOException;
    }

    /** By connection, the first datagram that each of its two directions has in the span. */
    final Map<Integer, List<Kept>> firsts = new HashMap<>();

    final Map<Long, Unfinished> unfinished = new LinkedHashMap<>();
    /** How many messages came before the span. */
    long position;
    /** The time of its first datagram. */
    long startEpochNanos;

    private final Optional<Moment> since;
    private final Optional<Moment> until;
    private final SpillFile file = new SpillFile();
    private final SeenPackets seen = new SeenPackets();
    private final OpeningBatches batches = new OpeningBatches();
    private final Set<Integer> flows = new HashSet<>();
    private final Set<Long> completed = new HashSet<>();
    private final Set<Long> needed = new HashSet<>();
    private int unfinishedBytes;
    private boolean begun;
    private boolean over;

    SpanRecorder(Optional<Moment> since, Optional<Moment> until) throws IOException {
        this.since = since;
        this.until = until;
    }

    @Override
    public void message(MessageView message) {
        advance(message.packet());
        position += begun ? 0 : 1;
        long key = key(message.packet(), message.id());
        if (!begun && message.wireBytes() > Packets.FRAME_DATA_BYTES) {
            completed.add(key);
        } else if (begun && !over) {
            batches.message(message);
            if (unfinished.containsKey(key)) {
                needed.add(key);
            }
        }
    }

    @Override
    public void packet(PacketView packet) throws IOException {
        advance(packet);
        if (!begun && !packet.repeat()) {
            holdFrames(packet);
        } else if (begun && !over) {
            keep(packet);
        }
    }

    /** Where the recorder's clock steps back, the order of the file counts. */
    private void advance(PacketView packet) {
        if (!begun && since.map(moment -> hasCome(moment, packet)).orElse(true)) {
            begun = true;
            startEpochNanos = packet.datagram().epochNanos();
        }
        over |= until.map(moment -> hasCome(moment, packet)).orElse(false);
    }

    private static boolean hasCome(Moment moment, PacketView packet) {
        return MessageSelector.hasCome(moment, packet.datagram(), packet.elapsedNanos());
    }

    private void holdFrames(PacketView packet) {
        PacketReader frames = packet.frames();
        while (frames.nextFrame()) {
            if (frames.frameCount() > 1) {
                int at = frames.dataOffset();
                unfinished
                        .computeIfAbsent(
                                key(packet, frames.messageId()),
                                key -> new Unfinished(
                                        packet.flow().connection(),
                                        frames.session(),
                                        packet.flow().origin.from(),
                                        new ArrayList<>()))
                        .frames
                        .add(Arrays.copyOfRange(frames.bytes(), at - Packets.FRAME_HEADER_BYTES, at + frames.size()));
                unfinishedBytes += Packets.FRAME_DATA_BYTES;
            }
        }
        frames.rewind();
        completed.forEach(this::release);
        completed.clear();
        while (unfinishedBytes > MAX_UNFINISHED_BYTES) {
            release(unfinished.keySet().iterator().next());
        }
    }

    private void release(Long key) {
        Unfinished message = unfinished.remove(key);
        unfinishedBytes -= message == null ? 0 : message.frames.size() * Packets.FRAME_DATA_BYTES;
    }

    private void keep(PacketView packet) throws IOException {
        UdpDatagram datagram = packet.datagram();
        Flow flow = packet.flow();
        boolean earlier =
                packet.repeat() && !seen.contains(flow.serial, packet.frames().packet());
        if (!packet.repeat()) {
            seen.add(flow.serial, packet.frames().packet());
        }
        if (flows.add(flow.serial)) {
            byte[] header =
                    Arrays.copyOfRange(datagram.bytes(), datagram.start(), datagram.start() + Packets.HEADER_BYTES);
            firsts.computeIfAbsent(flow.connection(), key -> new ArrayList<>(2))
                    .add(new Kept(0, datagram.from(), datagram.to(), flow.connection(), earlier, header));
        }
        List<byte[]> replacements = batches.replace(packet);
        if (replacements.isEmpty()) {
            append(packet, earlier, datagram.bytes(), datagram.start(), datagram.length());
        }
        for (byte[] replacement : replacements) {
            append(packet, earlier, replacement, 0, replacement.length);
        }
    }

    private void append(PacketView packet, boolean earlier, byte[] bytes, int start, int length) throws IOException {
        UdpDatagram datagram = packet.datagram();
        ByteBuffer out = file.append(HEAD_BYTES + length).putLong(datagram.epochNanos());
        for (Endpoint end : List.of(datagram.from(), datagram.to())) {
            out.putLong(end.high()).putLong(end.low()).putInt(end.port());
        }
        out.putInt(packet.flow().connection()).put((byte) (earlier ? 1 : 0)).putShort((short) length);
        out.put(bytes, start, length);
    }

    /** Once the capture has been read. */
    void finish() throws IOException {
        unfinished.keySet().retainAll(needed);
        file.flush();
    }

    void play(Listener listener) throws IOException {
        SpillFile.Window window = file.window(1 << 16);
        for (long at = 0; at < file.size(); ) {
            ByteBuffer head = window.at(at, HEAD_BYTES);
            Kept kept = new Kept(
                    head.getLong(),
                    endpoint(head),
                    endpoint(head),
                    head.getInt(),
                    head.get() != 0,
                    new byte[head.getShort()]);
            window.at(at + HEAD_BYTES, kept.bytes.length).get(kept.bytes);
            at += HEAD_BYTES + kept.bytes.length;
            listener.datagram(kept);
        }
    }

    private static Endpoint endpoint(ByteBuffer in) {
        return new Endpoint(in.getLong(), in.getLong(), in.getInt());
    }

    private static long key(PacketView packet, int messageId) {
        return (long) packet.flow().serial << 32 | Integer.toUnsignedLong(messageId);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
