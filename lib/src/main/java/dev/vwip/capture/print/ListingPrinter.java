package dev.vwip.capture.print;

import dev.vwip.capture.Listing;
import dev.vwip.capture.Listing.Option;
import dev.vwip.capture.decode.MessageSelector;
import dev.vwip.capture.decode.MessageSink;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.NameResolver;
import dev.vwip.capture.decode.PacketView;
import dev.vwip.capture.ip.UdpDatagram;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.Set;

/** Prints the chosen messages or datagrams of a capture. */
public final class ListingPrinter implements MessageSink {
    private static final int DRAIN_BYTES = 1 << 16;

    private final OutputStream target;
    private final boolean byPacket;
    private final NameResolver names;
    private final MessageSelector selector;
    private final LineFormat lines;
    private final Utf8Buffer ready = new Utf8Buffer();
    /** When datagrams are listed, the lines of their messages wait here for the datagram's own. */
    private final Utf8Buffer waiting = new Utf8Buffer();

    private boolean keptMessage;

    public ListingPrinter(OutputStream target, Listing listing, NameResolver names) {
        this.target = target;
        Set<Option> options = EnumSet.noneOf(Option.class);
        options.addAll(listing.options());
        this.byPacket = options.contains(Option.PACKETS);
        this.names = names;
        this.selector = new MessageSelector(listing.filter(), names);
        Utf8Buffer messages = byPacket ? waiting : ready;
        this.lines = listing.format() == Listing.Format.JSONL
                ? new JsonLines(messages, options, names)
                : new TextLines(messages, options, names);
    }

    @Override
    public void message(MessageView message) {
        names.learn(message);
        if (selector.keeps(message)) {
            keptMessage = true;
            lines.message(message);
        }
    }

    @Override
    public void packet(PacketView packet) throws IOException {
        if (byPacket && selector.keeps(packet, keptMessage)) {
            lines.packet(packet, ready);
            ready.put(waiting);
            waiting.truncate(0);
        }
        keptMessage = false;
        if (ready.size() >= DRAIN_BYTES) {
            ready.drainTo(target);
        }
    }

    @Override
    public void malformed(UdpDatagram datagram, long elapsedNanos) {
        if (byPacket && selector.keepsMalformed(datagram, elapsedNanos)) {
            lines.malformed(datagram, elapsedNanos, ready);
        }
    }

    @Override
    public void flush() throws IOException {
        ready.drainTo(target);
        target.flush();
    }
}
