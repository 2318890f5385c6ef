package dev.vwip.capture.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.capture.Endpoint;
import dev.vwip.capture.Listing.Option;
import dev.vwip.capture.decode.Flow;
import dev.vwip.capture.decode.FlowTable;
import dev.vwip.capture.decode.LruMap;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.io.BadInputException;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PacketReader;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The JSON Lines form: a line for each message, or one for each datagram that gives back its exact bytes. */
final class JsonLines implements LineFormat {
    /** By the type's ordinal, its keys from {@code type} to the colon after {@code id}. */
    private final byte[][] typeKeys = new byte[MessageType.values().length][];

    /** For each flow, its keys from {@code src} to the colon after {@code packet}. */
    private final Map<Flow, byte[]> flowKeys = new LruMap<>(FlowTable.MAX_FLOWS);

    private final Utf8Buffer messages;
    private final boolean byPacket;
    private final boolean redacting;
    private final JsonBody body;
    /** What the lines of one datagram's messages start with. */
    private final Utf8Buffer head = new Utf8Buffer();

    private @Nullable PacketView headOf;

    JsonLines(Utf8Buffer messages, Set<Option> options, NameResolver names) {
        this.messages = messages;
        this.byPacket = options.contains(Option.PACKETS);
        this.redacting = options.contains(Option.REDACT);
        this.body = new JsonBody(messages, names);
        for (MessageType type : MessageType.values()) {
            typeKeys[type.ordinal()] = new Utf8Buffer()
                    .put(",\"type\":")
                    .quoted(type.name())
                    .put(",\"id\":")
                    .toByteArray();
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Each datagram has one view.
    public void message(MessageView message) {
        if (byPacket) {
            return;
        }
        if (message.packet() != headOf) {
            startHead(message.packet());
        }
        messages.put(head).put(typeKeys[message.type().ordinal()]).number(Integer.toUnsignedLong(message.id()));
        body.write(message);
        messages.put('}').put('\n');
    }

    @Override
    public void packet(PacketView packet, Utf8Buffer out) {
        PacketReader frames = packet.frames();
        startHead(packet);
        out.put(head).put(",\"first_sent\":").unsigned(frames.firstSent());
        out.put(",\"guaranteed\":").number(frames.guaranteedFlag());
        out.put(",\"resend_count\":").number(frames.resendCount()).put(",\"frames\":");
        JsonBody frameBody = new JsonBody(out, null);
        for (char before = '['; frames.nextFrame(); before = ',') {
            frameHeader(frames, out.put(before));
            frameContent(packet, frameBody, out);
        }
        out.put("]}\n");
    }

    /** Nobody can tell where a secret is in such bytes, so redaction leaves them out. */
    @Override
    public void malformed(UdpDatagram datagram, long elapsedNanos, Utf8Buffer out) {
        if (!redacting) {
            out.put("{\"time\":\"").instant(datagram.epochNanos()).put('"').put(ends(datagram.from(), datagram.to()));
            out.put(",\"data\":").base64(datagram.bytes(), datagram.start(), datagram.end());
            out.put("}\n");
        }
    }

    private void startHead(PacketView packet) {
        headOf = packet;
        head.truncate(0);
        head.put("{\"time\":\"").instant(packet.datagram().epochNanos()).put('"');
        head.put(flowKeys.computeIfAbsent(packet.flow(), JsonLines::flowKeys));
        head.number(Integer.toUnsignedLong(packet.frames().packet()));
    }

    private static byte[] flowKeys(Flow flow) {
        String session = ",\"session\":" + Integer.toUnsignedString(flow.route.number());
        return (ends(flow.route.from(), flow.route.to()) + session + ",\"packet\":").getBytes(UTF_8);
    }

    private static String ends(Endpoint from, Endpoint to) {
        return from.equals(Endpoint.NONE)
                ? ",\"src\":null,\"dst\":null"
                : ",\"src\":\"" + from + "\",\"dst\":\"" + to + '"';
    }

    private static void frameHeader(PacketReader frame, Utf8Buffer out) {
        MessageType type = frame.type();
        out.put("{\"type\":").put(type == null ? Integer.toString(frame.typeCode()) : '"' + type.name() + '"');
        out.put(",\"id\":").number(Integer.toUnsignedLong(frame.messageId()));
        if (frame.frameCount() > 1) {
            out.put(",\"count\":").number(frame.frameCount()).put(",\"index\":").number(frame.frameIndex());
        }
    }

    private static void frameContent(PacketView packet, JsonBody body, Utf8Buffer out) {
        PacketReader frame = packet.frames();
        MessageType type = frame.type();
        int start = frame.dataOffset();
        int end = start + frame.size();
        int mark = out.size();
        MessageView whole = type == null || frame.frameCount() > 1
                ? null
                : new MessageView(packet, type, frame.messageId(), frame.bytes(), start, end, null);
        if (whole == null || !isCanonical(whole) || !body.write(whole)) {
            out.truncate(mark);
            out.put(",\"data\":").base64(frame.bytes(), start, end);
        }
        out.put('}');
    }

    /** Whether its fields give back its bytes. They do not where a string has leftovers after its end, for one. */
    private static boolean isCanonical(MessageView message) {
        try {
            byte[] again = message.decode().encode();
            return Arrays.equals(again, 0, again.length, message.bytes(), message.start(), message.end());
        } catch (BadInputException e) {
            return false;
        }
    }
}
