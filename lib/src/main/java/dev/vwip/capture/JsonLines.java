package dev.vwip.capture;

import dev.vwip.io.BadInputException;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.PacketReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The JSON Lines form: a line for each message, or one for each datagram that gives back its exact bytes. */
final class JsonLines implements Lines {
    private final Output messages;
    private final Listing listing;
    private final JsonBody body;
    /** What the lines of one datagram's messages start with. */
    private final Output head = new Output();

    private @Nullable PacketView headOf;

    JsonLines(Output messages, Listing listing, Directory directory) {
        this.messages = messages;
        this.listing = listing;
        this.body = new JsonBody(messages, directory);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Each datagram has one view.
    public void message(MessageView message) {
        if (listing.has(Listing.Option.PACKETS)) {
            return;
        }
        if (message.packet() != headOf) {
            startHead(message.packet());
        }
        messages.put(head).put(message.shape().json).number(Integer.toUnsignedLong(message.id()));
        body.write(message);
        messages.put('}').put('\n');
    }

    @Override
    public void packet(PacketView packet, Output out) {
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
    public void malformed(Datagram datagram, long elapsedNanos, Output out) {
        if (!listing.has(Listing.Option.REDACT)) {
            out.put("{\"time\":\"").instant(datagram.epochNanos()).put('"');
            out.put(",\"src\":").put(Flow.json(datagram.from()));
            out.put(",\"dst\":").put(Flow.json(datagram.to()));
            out.put(",\"data\":").base64(datagram.bytes(), datagram.start(), datagram.end());
            out.put("}\n");
        }
    }

    private void startHead(PacketView packet) {
        headOf = packet;
        head.truncate(0);
        head.put("{\"time\":\"").instant(packet.datagram().epochNanos()).put('"');
        head.put(packet.flow().json()).put(",\"packet\":");
        head.number(Integer.toUnsignedLong(packet.frames().packet()));
    }

    private static void frameHeader(PacketReader frame, Output out) {
        MessageType type = frame.type();
        out.put("{\"type\":").put(type == null ? Integer.toString(frame.typeCode()) : '"' + type.name() + '"');
        out.put(",\"id\":").number(Integer.toUnsignedLong(frame.messageId()));
        if (frame.frameCount() > 1) {
            out.put(",\"count\":").number(frame.frameCount()).put(",\"index\":").number(frame.frameIndex());
        }
    }

    private static void frameContent(PacketView packet, JsonBody body, Output out) {
        PacketReader frame = packet.frames();
        MessageType type = frame.type();
        int start = frame.dataOffset();
        int end = start + frame.size();
        int mark = out.size();
        MessageView whole = type == null || frame.frameCount() > 1
                ? null
                : new MessageView(packet, type, frame.messageId(), frame.bytes(), start, end);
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
