package dev.vwip.transport.session;

import static java.util.Objects.requireNonNull;

import dev.vwip.transport.Outbox;
import dev.vwip.wire.codec.Packets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sends frames that were encoded once to one peer after another. Frames of one size make datagrams of one size,
 * which leave in a single call where the kernel can cut them apart.
 */
public final class Burst {
    /** With full datagrams, this stays under the 65,507 bytes of one UDP send. */
    private static final int DATAGRAMS_PER_SEND = 44;

    private final byte[] bytes = new byte[DATAGRAMS_PER_SEND * Packets.MAX_SENT_BYTES];
    private final Counters counters;
    private @Nullable Session session;
    private @Nullable Outbox out;
    private long now;
    private boolean gathered;
    private int datagramBytes;
    private int at;
    private int datagramEnd;

    /** What it sends is counted in {@code counters}, which no other thread may use meanwhile. */
    public Burst(Counters counters) {
        this.counters = counters;
    }

    /** Starts on a validated session. Every frame that follows has {@code frameBytes}; only the last may have fewer. */
    public void begin(Session session, int frameBytes, long now, Outbox out) {
        this.session = session;
        this.out = out;
        this.now = now;
        at = 0;
        datagramEnd = 0;
        gathered = session.sender.isCongested();
        int most = session.sender.datagramBytes;
        datagramBytes = most - (most - Packets.HEADER_BYTES) % frameBytes;
    }

    /** Copies a run of unguaranteed frames. */
    public void add(byte[] frames, int from, int length) {
        if (gathered && length > 0) {
            requireNonNull(session).sendLoose(Arrays.copyOfRange(frames, from, from + length));
            return;
        }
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
            requireNonNull(session).sender.sendBurst(bytes, at, datagramBytes, now, counters, requireNonNull(out));
        }
        at = 0;
        datagramEnd = 0;
    }

    private void nextDatagram() {
        if (at == DATAGRAMS_PER_SEND * datagramBytes) {
            end();
        }
        datagramEnd = at + datagramBytes;
        at = requireNonNull(session).sender.putHeader(bytes, at, now);
    }
}
