package dev.vwip.transport.session;

import static java.util.Objects.requireNonNull;

import dev.vwip.transport.Outbox;
import dev.vwip.wire.codec.Packets;
import org.jspecify.annotations.Nullable;

/**
 * Sends frames that were encoded once to one peer after another. Frames of one size make datagrams of one size,
 * which leave in a single call where the kernel can cut them apart.
 */
public final class Burst {
    /** With full datagrams, this stays under the 65,507 bytes of one UDP send. */
    private static final int DATAGRAMS_PER_SEND = 44;

    private final byte[] bytes = new byte[DATAGRAMS_PER_SEND * Packets.MAX_SENT_BYTES];
    private @Nullable Sender sender;
    private @Nullable Outbox out;
    private long time;
    private int datagramBytes;
    private int at;
    private int datagramEnd;

    /** Starts on a validated session. Every frame that follows has {@code frameBytes}; only the last may have fewer. */
    public void begin(Session session, int frameBytes, long now, Outbox out) {
        this.sender = session.sender;
        this.out = out;
        time = Packets.time(now);
        datagramBytes = Packets.MAX_SENT_BYTES - (Packets.MAX_SENT_BYTES - Packets.HEADER_BYTES) % frameBytes;
    }

    /** Copies a run of unguaranteed frames. */
    public void add(byte[] frames, int from, int length) {
        while (length > 0) {
            if (at == datagramEnd) {
                nextDatagram();
            }
            int part = Math.min(length, datagramEnd - at);
            System.arraycopy(frames, from, bytes, at, part);
            at += part;
            from += part;
            length -= part;
        }
    }

    /** Sends what has been added. */
    public void end() {
        if (at > 0) {
            requireNonNull(sender).transmit(bytes, at, Math.min(at, datagramBytes), requireNonNull(out));
        }
        at = 0;
        datagramEnd = 0;
    }

    private void nextDatagram() {
        if (at == DATAGRAMS_PER_SEND * datagramBytes) {
            end();
        }
        Sender to = requireNonNull(sender);
        datagramEnd = at + datagramBytes;
        at = Packets.putHeader(bytes, at, to.sessionId, to.takePacketId(), time, false);
    }
}
