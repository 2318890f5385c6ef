package dev.vwip.capture.print;

import dev.vwip.capture.Listing.Option;
import dev.vwip.capture.decode.Flow;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.PacketReader;
import dev.vwip.wire.codec.Packets;
import java.util.Set;

/** The form for people: time, sender, receiver, type, message id and fields. */
final class TextLines implements LineFormat {
    private static final int TIME_WIDTH = 10;
    private static final int ROUTE_WIDTH = 24;
    private static final String DIM = "\u001b[2m";
    private static final String RED = "\u001b[1;31m";
    private static final String GREEN = "\u001b[32m";
    private static final String YELLOW = "\u001b[33m";
    private static final String CYAN = "\u001b[36m";

    private final Utf8Buffer messages;
    private final Set<Option> options;
    private final NameResolver names;

    TextLines(Utf8Buffer messages, Set<Option> options, NameResolver names) {
        this.messages = messages;
        this.options = options;
        this.names = names;
    }

    @Override
    public void message(MessageView message) {
        if (options.contains(Option.PACKETS)) {
            messages.spacesTo(messages.size() + TIME_WIDTH + 2);
        } else {
            start(messages, message.packet(), message.type().opens());
        }
        coloured(messages, colour(message), message.type().name());
        messages.put(" #").number(Integer.toUnsignedLong(message.id()));
        new TextBody(messages, names, message).walk(message);
        messages.put('\n');
        if (options.contains(Option.HEX)) {
            new HexRows(messages, message).write();
        }
    }

    @Override
    public void packet(PacketView packet, Utf8Buffer out) {
        PacketReader frames = packet.frames();
        start(out, packet, false);
        out.put("packet ").number(Integer.toUnsignedLong(frames.packet()));
        out.put(" session=").number(Integer.toUnsignedLong(frames.session()));
        out.put(" bytes=").number(frames.length()).put(frames.guaranteedFlag() != 0 ? " guaranteed" : "");
        out.put(frames.resendCount() > 0 ? " resend_count=" + frames.resendCount() : "");
        out.put(packet.repeat() ? " (repeat)\n" : "\n");
        if (options.contains(Option.HEX)) {
            HexRows.header(
                    out,
                    "",
                    HeaderFields.PACKET,
                    packet.datagram(),
                    packet.datagram().start());
        }
        while (frames.nextFrame()) {
            frame(packet, out);
        }
    }

    @Override
    public void malformed(UdpDatagram datagram, long elapsedNanos, Utf8Buffer out) {
        time(out, datagram.epochNanos(), elapsedNanos);
        route(out, datagram.from().toString(), datagram.to().toString());
        coloured(out, RED, "malformed");
        out.put(" bytes=").number(datagram.length()).put('\n');
    }

    /** A frame that is a whole message gets the message's line. */
    private void frame(PacketView packet, Utf8Buffer out) {
        PacketReader frame = packet.frames();
        MessageType type = frame.type();
        if (frame.frameCount() > 1 || type == null) {
            out.spacesTo(out.size() + TIME_WIDTH + 2).put("frame " + (frame.frameIndex() + 1) + " of ");
            out.number(frame.frameCount()).put(", ").put(type == null ? "type " + frame.typeCode() : type.name());
            out.put(" #").number(Integer.toUnsignedLong(frame.messageId())).put('\n');
        }
        if (options.contains(Option.HEX)) {
            int start = frame.dataOffset() - Packets.FRAME_HEADER_BYTES;
            HexRows.header(out, "frame.", HeaderFields.FRAME, packet.datagram(), start);
        }
    }

    /** The message that introduces a name is shown with the address. */
    private void start(Utf8Buffer out, PacketView packet, boolean opens) {
        Flow flow = packet.flow();
        time(out, packet.datagram().epochNanos(), packet.elapsedNanos());
        route(out, peer(opens ? "" : flow.name, flow.source()), peer(flow.receiverName(), flow.target()));
    }

    private void time(Utf8Buffer out, long epochNanos, long elapsedNanos) {
        if (options.contains(Option.UTC)) {
            out.instant(epochNanos).put(' ');
            return;
        }
        long micros = Math.abs(elapsedNanos / 1000);
        String seconds = (elapsedNanos < 0 ? "-" : "") + micros / 1_000_000;
        out.spacesTo(out.size() + TIME_WIDTH - 7 - seconds.length()).put(seconds);
        out.put('.').padded((int) (micros % 1_000_000), 6).put(' ');
    }

    private static void route(Utf8Buffer out, String from, String to) {
        out.put(from).put(" > ").put(to);
        out.spacesTo(out.size() + ROUTE_WIDTH - 3 - from.length() - to.length()).put(' ');
    }

    private static String peer(String name, String address) {
        return name.isEmpty() ? address : TextBody.word(name);
    }

    private void coloured(Utf8Buffer out, String colour, String text) {
        out.put(options.contains(Option.COLOUR) ? colour + text + "\u001b[0m" : text);
    }

    private static String colour(MessageView message) {
        if (message.layout().answers) {
            return message.failureCode() == 0 ? GREEN : RED;
        }
        return switch (message.type()) {
            case ACKNOWLEDGE, KEEPALIVE, AFTER -> DIM;
            case REFUSAL -> RED;
            default -> message.layout().asks ? YELLOW : CYAN;
        };
    }
}
