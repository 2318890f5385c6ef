package dev.vwip.capture;

import dev.vwip.capture.Listing.Option;
import java.io.IOException;
import java.io.OutputStream;

/** Prints the chosen messages or datagrams of a capture. */
final class Printer implements Sink {
    private static final int DRAIN_BYTES = 1 << 16;

    private final OutputStream target;
    private final boolean byPacket;
    private final Directory directory;
    private final Selection selection;
    private final Lines lines;
    private final Output ready = new Output();
    /** When datagrams are listed, the lines of their messages wait here for the datagram's own. */
    private final Output waiting = new Output();

    private boolean keptMessage;

    Printer(OutputStream target, Listing listing, Directory directory) {
        this.target = target;
        this.byPacket = listing.has(Option.PACKETS);
        this.directory = directory;
        this.selection = new Selection(listing.filter(), directory);
        Output messages = byPacket ? waiting : ready;
        this.lines = listing.format() == Listing.Format.JSONL
                ? new JsonLines(messages, listing, directory)
                : new TextLines(messages, listing, directory);
    }

    @Override
    public void message(MessageView message) {
        directory.learn(message);
        if (selection.keeps(message)) {
            keptMessage = true;
            lines.message(message);
        }
    }

    @Override
    public void packet(PacketView packet) throws IOException {
        if (byPacket && selection.keeps(packet, keptMessage)) {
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
    public void malformed(Datagram datagram, long elapsedNanos) {
        if (byPacket && selection.keepsMalformed(datagram, elapsedNanos)) {
            lines.malformed(datagram, elapsedNanos, ready);
        }
    }

    @Override
    public void flush() throws IOException {
        ready.drainTo(target);
        target.flush();
    }
}
