package dev.vwip.capture.encode;

import dev.vwip.capture.CaptureFormat;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.decode.FlowReassembler;
import dev.vwip.capture.encode.EnvelopeDefaults.Sender;
import dev.vwip.capture.file.RecordWriter;
import dev.vwip.capture.ip.FlowKey;
import dev.vwip.io.BadInputException;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.Packets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes datagrams of lines. Neighbouring messages that name the same packet share it, as they did when recorded. */
public final class DatagramComposer {
    private static final List<String> MESSAGE_KEYS = keys("type", "id", "body");
    private static final List<String> PACKET_KEYS = keys("first_sent", "guaranteed", "resend_count", "frames");
    private static final List<String> RAW_KEYS = keys("data");
    private static final List<String> FRAME_KEYS = List.of("type", "id", "count", "index", "body", "data");

    private final BodyEncoder bodies;
    private final OutputStream out;
    private final CaptureFormat format;
    private final @Nullable CaptureWriter writer;
    private final EnvelopeDefaults envelopes = new EnvelopeDefaults();
    private @Nullable Bundle bundle;
    private long datagrams;

    /** Frames that wait for more with the same packet id. */
    private static final class Bundle {
        private final Sender sender;
        private final long epochNanos;
        private final @Nullable Integer packet;
        private final List<byte[]> frames = new ArrayList<>();
        private int bytes;

        Bundle(Sender sender, long epochNanos, @Nullable Integer packet) {
            this.sender = sender;
            this.epochNanos = epochNanos;
            this.packet = packet;
        }
    }

    public DatagramComposer(BodyEncoder bodies, OutputStream out, CaptureFormat format) throws IOException {
        this.bodies = bodies;
        this.out = out;
        this.format = format;
        this.writer = switch (format) {
            case PCAP -> CaptureWriter.pcap(out);
            case PCAPNG -> CaptureWriter.pcapng(out);
            case DAT -> null;
        };
    }

    public void line(LineValue line) throws IOException {
        if (line.key("frames").given()) {
            packetLine(line.object(PACKET_KEYS));
        } else if (line.key("data").given() && !line.key("type").given()) {
            sendBundle();
            send(
                    time(line.object(RAW_KEYS)),
                    envelopes.sender(line, null),
                    line.key("data").base64());
        } else {
            messageLine(line.object(MESSAGE_KEYS));
        }
    }

    public long finish() throws IOException {
        sendBundle();
        if (datagrams == 0) {
            throw new BadInputException("there is no line to encode");
        }
        out.flush();
        return datagrams;
    }

    private void messageLine(LineValue line) throws IOException {
        MessageType type = line.key("type").type();
        Sender sender = envelopes.sender(line, type);
        Bundle target = bundleFor(line, sender);
        if (type.opens()) {
            sender.opens(target.epochNanos);
        }
        int id = sender.messageId(line.key("id"));
        byte[] body = bodies.encode(type, line.key("body"));
        for (int index = 0; index < Packets.frameCount(body.length); index++) {
            byte[] frame = new byte[Packets.FRAME_HEADER_BYTES + Packets.FRAME_DATA_BYTES];
            target.frames.add(Arrays.copyOf(frame, Packets.putFrame(frame, 0, type, id, body, index)));
        }
        target.bytes += body.length + Packets.FRAME_HEADER_BYTES;
        if (target.packet == null || target.bytes > FlowReassembler.MAX_MESSAGE_BYTES) {
            sendBundle();
        }
    }

    private Bundle bundleFor(LineValue line, Sender sender) throws IOException {
        Integer packet =
                line.key("packet").given() ? Integer.valueOf(line.key("packet").u32()) : null;
        long time = time(line);
        if (bundle != null
                && bundle.sender.equals(sender)
                && packet != null
                && packet.equals(bundle.packet)
                && (time == bundle.epochNanos || !line.key("time").given())) {
            return bundle;
        }
        sendBundle();
        bundle = new Bundle(sender, time, packet);
        return bundle;
    }

    /** Fills datagrams from the end, since a line names the packet that completed its message. */
    private void sendBundle() throws IOException {
        Bundle full = bundle;
        bundle = null;
        if (full == null) {
            return;
        }
        List<List<byte[]>> loads = loadsLastFirst(full);
        for (int before = loads.size() - 1; before >= 0; before--) {
            int id = full.sender.packetId(full.packet == null ? null : Integer.valueOf(full.packet - before));
            send(full.epochNanos, full.sender, datagram(full.sender, id, full.epochNanos, loads.get(before)));
        }
    }

    private static List<List<byte[]>> loadsLastFirst(Bundle bundle) {
        int room = (bundle.packet == null ? Packets.MAX_SENT_BYTES : Packets.MAX_BYTES) - Packets.HEADER_BYTES;
        List<List<byte[]>> loads = new ArrayList<>();
        for (int end = bundle.frames.size(), start = end; end > 0; end = start) {
            for (int left = room; start > 0 && bundle.frames.get(start - 1).length <= left; ) {
                left -= bundle.frames.get(--start).length;
            }
            loads.add(bundle.frames.subList(start, end));
        }
        return loads;
    }

    private void packetLine(LineValue line) throws IOException {
        sendBundle();
        List<LineValue> given = line.key("frames").elements();
        Sender sender = envelopes.sender(line, given.isEmpty() ? null : MessageType.ofCode(typeCode(given.get(0))));
        List<byte[]> frames = given.stream()
                .map(frame -> frame(frame.object(FRAME_KEYS), sender))
                .toList();
        long time = time(line);
        byte[] datagram = datagram(sender, sender.exactPacketId(line.key("packet")), time, frames);
        if (frames.isEmpty() || datagram.length > Packets.MAX_BYTES) {
            throw line.key("frames").wrong("a datagram has 28 to 1500 bytes, and these make " + datagram.length);
        }
        overrideHeader(line, datagram);
        send(time, sender, datagram);
    }

    private static void overrideHeader(LineValue line, byte[] datagram) {
        if (line.key("first_sent").given()) {
            Bytes.putI64(datagram, 8, line.key("first_sent").unsigned(64));
        }
        LineValue flag = line.key("guaranteed");
        if (flag.given()) {
            datagram[16] = (byte) (flag.node().isBoolean() ? flag.node().asInt() : flag.unsigned(8));
        }
        datagram[Packets.RESEND_COUNT_AT] = (byte) line.key("resend_count").unsigned(8);
    }

    private byte[] frame(LineValue frame, Sender sender) {
        LineValue raw = frame.key("data");
        if (raw.given() && frame.key("body").given()) {
            throw raw.wrong("a frame has either body or data");
        }
        byte[] data =
                raw.given() ? raw.base64() : bodies.encode(frame.key("type").type(), frame.key("body"));
        if (data.length > Packets.FRAME_DATA_BYTES) {
            throw frame.wrong("a frame holds 255 bytes, not " + data.length + "; a message line has no such limit");
        }
        int count = frame.key("count").given() ? (int) frame.key("count").unsigned(16) : 1;
        int index = (int) frame.key("index").unsigned(16);
        byte[] bytes = new byte[Packets.FRAME_HEADER_BYTES + data.length];
        int id = sender.messageId(frame.key("id"));
        int at = Packets.putFrameHeader(bytes, 0, typeCode(frame), id, count, index, data.length);
        System.arraycopy(data, 0, bytes, at, data.length);
        return bytes;
    }

    private static int typeCode(LineValue frame) {
        LineValue type = frame.key("type");
        return type.node().isNumber() ? (int) type.unsigned(8) : type.type().code();
    }

    private static byte[] datagram(Sender sender, int packet, long epochNanos, List<byte[]> frames) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(new byte[Packets.HEADER_BYTES]);
        boolean guaranteed = false;
        for (byte[] frame : frames) {
            MessageType type = MessageType.ofCode(frame[0] & 0xff);
            guaranteed |= type != null && type.guaranteed();
            bytes.writeBytes(frame);
        }
        byte[] datagram = bytes.toByteArray();
        long sent = Math.max(0, Packets.time(epochNanos));
        Packets.putHeader(datagram, 0, sender.route.number(), packet, sent, guaranteed);
        return datagram;
    }

    private long time(LineValue line) {
        long time = envelopes.time(line);
        return line.key("time").blame(() -> RecordWriter.checkedTime(format, time));
    }

    private void send(long epochNanos, Sender sender, byte[] datagram) throws IOException {
        datagrams++;
        if (writer != null) {
            FlowKey route = sender.route;
            writer.write(
                    epochNanos,
                    route.from().toSocketAddress(),
                    route.to().toSocketAddress(),
                    datagram,
                    0,
                    datagram.length);
        } else if (datagrams == 1) {
            out.write(datagram);
        } else {
            throw new BadInputException("a .dat file holds one datagram, and this makes a second; write pcap instead");
        }
    }

    /** Any line may also say where it came from and what it is for; those two keys are not read. */
    private static List<String> keys(String... own) {
        List<String> keys = new ArrayList<>(List.of(own));
        keys.addAll(List.of("time", "src", "dst", "session", "packet", "file", "comment"));
        return List.copyOf(keys);
    }
}
