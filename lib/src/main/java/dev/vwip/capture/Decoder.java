package dev.vwip.capture;

import dev.vwip.io.BadInputException;
import dev.vwip.wire.Bytes;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.PacketReader;
import dev.vwip.wire.Packets;
import dev.vwip.wire.WireException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;

/** Reads one capture from its first byte to whole MXP messages. */
final class Decoder {
    private final Set<Integer> ports;
    private final Problems problems;
    private final Sink sink;
    private final Tally tally = new Tally();
    private final IpLayer ip = new IpLayer(tally);
    private final Reassembly reassembly = new Reassembly(tally);
    private final Flows flows = new Flows();
    private final SeenPackets seen = new SeenPackets();
    private final PacketReader frames = new PacketReader();
    private boolean redacting;
    private long firstNanos = LinkPacket.NO_TIME;
    private long latestNanos = LinkPacket.NO_TIME;

    Decoder(Set<Integer> ports, Problems problems, Sink sink) {
        this.ports = ports;
        this.problems = problems;
        this.sink = sink;
    }

    /** Has secrets wiped before the sink can see them. */
    Decoder redacting(boolean value) {
        redacting = value;
        return this;
    }

    CaptureSummary read(InputStream in) throws IOException {
        Optional<String> damage = Optional.empty();
        try (InputStream content = Decompressor.open(in)) {
            records(new Window(content, sink));
        } catch (DamagedCaptureException e) {
            damage = Optional.ofNullable(e.getMessage());
        }
        ip.finish();
        reassembly.abandonAll();
        sink.flush();
        return tally.summary(damage);
    }

    private void records(Window window) throws IOException {
        Container container = Container.open(window);
        if (container == null) {
            tally.packets = 1;
            mxp(timed(BareDatagram.read(window)));
            return;
        }
        for (LinkPacket packet = container.next(); packet != null; packet = container.next()) {
            record(packet);
        }
    }

    private void record(LinkPacket packet) throws IOException {
        tally.packets++;
        if (packet.epochNanos() == LinkPacket.NO_TIME) {
            tally.untimed++;
        } else {
            passTo(packet.epochNanos());
        }
        Datagram payload = ip.datagram(packet);
        if (payload != null) {
            udp(payload);
        }
    }

    private void udp(Datagram payload) throws IOException {
        int size = Recognizer.datagramBytes(payload);
        if (!isMxp(payload, size > 0)) {
            tally.skip(Skipped.OTHER_UDP, 1);
        } else if (size == 0 || size == payload.length()) {
            mxp(timed(payload));
        } else {
            for (int at = payload.start(); at < payload.end(); at += size) {
                mxp(timed(payload.slice(at, Math.min(at + size, payload.end()))));
            }
        }
    }

    private boolean isMxp(Datagram payload, boolean framed) {
        if (!ports.isEmpty()) {
            return ports.contains(payload.from().port())
                    || ports.contains(payload.to().port());
        }
        return (framed && Recognizer.plausible(payload)) || flows.connects(payload);
    }

    /** Where the file gives no time, that of the packet before stands in, or else the sender's own. */
    private Datagram timed(Datagram datagram) {
        if (datagram.epochNanos() != LinkPacket.NO_TIME) {
            return datagram;
        }
        if (tally.untimed >= tally.packets || latestNanos == LinkPacket.NO_TIME) {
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

    private void mxp(Datagram datagram) throws IOException {
        try {
            frames.wrap(datagram.bytes(), datagram.start(), datagram.length());
        } catch (WireException e) {
            tally.skip(Skipped.BAD_DATAGRAM, 1);
            problems.report(datagram, e.getMessage());
            sink.malformed(datagram, datagram.epochNanos() - firstNanos);
            return;
        }
        if (redacting) {
            Secrets.wipe(frames);
        }
        Flow flow = flows.of(datagram, frames);
        boolean repeat = !seen.add(flow.serial, frames.packet());
        deliver(new PacketView(datagram, datagram.epochNanos() - firstNanos, flow, frames, repeat));
    }

    private void deliver(PacketView packet) throws IOException {
        tally.datagrams++;
        tally.repeats += packet.repeat() ? 1 : 0;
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
        if (frames.frameCount() <= Packets.frameCount(Reassembly.MAX_MESSAGE_BYTES)) {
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
        try {
            Shape.of(type).check(bytes, start, length);
        } catch (BadInputException e) {
            badMessage(packet, String.valueOf(e.getMessage()));
            return;
        }
        tally.messages++;
        sink.message(new MessageView(packet, type, frames.messageId(), bytes, start, start + length));
    }

    private void badMessage(PacketView packet, String problem) {
        String type = frames.type() == null ? "type " + frames.typeCode() : String.valueOf(frames.type());
        tally.skip(Skipped.BAD_MESSAGE, 1);
        problems.report(packet.datagram(), type, frames.messageId(), problem);
    }
}
