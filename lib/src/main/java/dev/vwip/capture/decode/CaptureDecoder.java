package dev.vwip.capture.decode;

import dev.vwip.capture.CaptureSummary;
import dev.vwip.capture.Skipped;
import dev.vwip.capture.file.DamagedCaptureException;
import dev.vwip.capture.file.Decompressor;
import dev.vwip.capture.file.LinkPacket;
import dev.vwip.capture.file.PacketFile;
import dev.vwip.capture.file.StreamWindow;
import dev.vwip.capture.ip.CaptureCounts;
import dev.vwip.capture.ip.IpLayer;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.io.BadInputException;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.WireException;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;

/** Reads one capture from its first byte to whole MXP messages. */
public final class CaptureDecoder {
    private final Set<Integer> ports;
    private final ProblemReporter problems;
    private final MessageSink sink;
    private final CaptureCounts counts = new CaptureCounts();
    private final IpLayer ip = new IpLayer(counts);
    private final FlowReassembler reassembly = new FlowReassembler(counts);
    private final BodyUnpacker bodies = new BodyUnpacker(counts);
    private final FlowTable flows = new FlowTable();
    private final SeenPackets seen = new SeenPackets();
    private final PacketReader frames = new PacketReader();
    private boolean redacting;
    private long firstNanos = LinkPacket.NO_TIME;
    private long latestNanos = LinkPacket.NO_TIME;

    public CaptureDecoder(Set<Integer> ports, ProblemReporter problems, MessageSink sink) {
        this.ports = ports;
        this.problems = problems;
        this.sink = sink;
    }

    /** Has secrets wiped before the sink can see them. */
    public CaptureDecoder redacting(boolean value) {
        redacting = value;
        return this;
    }

    public CaptureSummary read(InputStream in) throws IOException {
        Optional<String> damage = Optional.empty();
        try (InputStream content = Decompressor.open(in)) {
            records(new StreamWindow(content, sink));
        } catch (DamagedCaptureException e) {
            damage = Optional.ofNullable(e.getMessage());
        }
        ip.finish();
        reassembly.abandonAll();
        sink.flush();
        return counts.summary(damage);
    }

    private void records(StreamWindow window) throws IOException {
        PacketFile packets = PacketFile.open(window);
        if (packets == null) {
            counts.packets = 1;
            mxp(timed(BareDatagram.read(window)));
            return;
        }
        for (LinkPacket packet = packets.next(); packet != null; packet = packets.next()) {
            record(packet);
        }
    }

    private void record(LinkPacket packet) throws IOException {
        counts.packets++;
        if (packet.epochNanos() == LinkPacket.NO_TIME) {
            counts.untimed++;
        } else {
            passTo(packet.epochNanos());
        }
        UdpDatagram payload = ip.datagram(packet);
        while (payload != null) {
            int size = MxpRecognizer.datagramBytes(payload);
            if (isMxp(payload, size > 0)) {
                batch(payload, size);
                return;
            }
            payload = ip.tunnelled(payload);
        }
    }

    private void batch(UdpDatagram payload, int size) throws IOException {
        if (size == 0 || size == payload.length()) {
            mxp(timed(payload));
        } else {
            for (int at = payload.start(); at < payload.end(); at += size) {
                mxp(timed(payload.slice(at, Math.min(at + size, payload.end()))));
            }
        }
    }

    private boolean isMxp(UdpDatagram payload, boolean framed) {
        if (!ports.isEmpty()) {
            return ports.contains(payload.from().port())
                    || ports.contains(payload.to().port());
        }
        return (framed && MxpRecognizer.plausible(payload)) || flows.connects(payload);
    }

    /** Where the file gives no time, that of the packet before stands in, or else the sender's own. */
    private UdpDatagram timed(UdpDatagram datagram) {
        if (datagram.epochNanos() != LinkPacket.NO_TIME) {
            return datagram;
        }
        if (counts.untimed >= counts.packets || latestNanos == LinkPacket.NO_TIME) {
            long sent = datagram.length() < 16 ? 0 : Bytes.i64(datagram.bytes(), datagram.start() + 8);
            boolean fits = sent >= 0 && sent < Long.MAX_VALUE / 1_000_000 - Packets.EPOCH_MILLIS;
            passTo(((fits ? sent : 0) + Packets.EPOCH_MILLIS) * 1_000_000);
        }
        return datagram.at(latestNanos);
    }

    private void passTo(long epochNanos) {
        latestNanos = epochNanos;
        firstNanos = firstNanos == LinkPacket.NO_TIME ? epochNanos : firstNanos;
    }

    private void mxp(UdpDatagram datagram) throws IOException {
        try {
            frames.wrap(datagram.bytes(), datagram.start(), datagram.length());
        } catch (WireException e) {
            counts.skip(Skipped.BAD_DATAGRAM, 1);
            problems.report(datagram, e.getMessage());
            sink.malformed(datagram, datagram.epochNanos() - firstNanos);
            return;
        }
        if (redacting) {
            SecretFields.wipe(frames);
        }
        Flow flow = flows.of(datagram, frames);
        boolean repeat = !seen.add(flow.serial, frames.packet());
        deliver(new PacketView(datagram, datagram.epochNanos() - firstNanos, flow, frames, repeat));
    }

    private void deliver(PacketView packet) throws IOException {
        counts.datagrams++;
        counts.repeats += packet.repeat() ? 1 : 0;
        while (!packet.repeat() && frames.nextFrame()) {
            if (frames.frameCount() == 1) {
                message(packet, frames.bytes(), frames.dataOffset(), frames.size());
            } else {
                part(packet);
            }
        }
        frames.rewind();
        sink.packet(packet);
    }

    private void part(PacketView packet) throws IOException {
        if (frames.frameCount() <= Packets.frameCount(FlowReassembler.MAX_MESSAGE_BYTES)) {
            byte[] body = reassembly.add(packet.flow(), frames);
            if (body != null) {
                message(packet, body, 0, body.length);
            }
        } else if (frames.frameIndex() == 0) {
            badMessage(packet, "its " + frames.frameCount() + " frames are past the limit of 4 MiB for a message");
        }
    }

    private void message(PacketView packet, byte[] bytes, int start, int length) throws IOException {
        MessageType type = frames.type();
        if (type == null) {
            badMessage(packet, "this type is not known");
            return;
        }
        MessageView message;
        try {
            message = bodies.view(packet, type, bytes, start, length);
        } catch (BadInputException e) {
            badMessage(packet, String.valueOf(e.getMessage()));
            return;
        }
        counts.messages++;
        if (type == MessageType.ADDRESS_KEY) {
            FlowTable.allowMoving(packet.flow());
        }
        sink.message(message);
    }

    private void badMessage(PacketView packet, String problem) {
        String type = frames.type() == null ? "type " + frames.typeCode() : String.valueOf(frames.type());
        counts.skip(Skipped.BAD_MESSAGE, 1);
        problems.report(packet.datagram(), type, frames.messageId(), problem);
    }
}
