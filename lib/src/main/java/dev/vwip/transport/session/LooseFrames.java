package dev.vwip.transport.session;

import dev.vwip.transport.Counter;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.codec.Packets;
import java.util.ArrayDeque;

/** Unguaranteed frames that wait for a datagram. */
final class LooseFrames {
    private static final int MAX_RUNS = 16_384;

    /** A header and an ACKNOWLEDGE of one id, with which every datagram to an unproven address starts. */
    private static final int OPENING_BYTES = Packets.HEADER_BYTES + Packets.FRAME_HEADER_BYTES + 4;

    private final ArrayDeque<byte[]> runs = new ArrayDeque<>(0);
    private final Counters counters;
    private int bytes;

    /** How much of the first run has been written. */
    private int written;

    LooseFrames(Counters counters) {
        this.counters = counters;
    }

    /** Queues whole frames that are sent or dropped together. */
    void add(byte[] frames) {
        if (runs.size() == MAX_RUNS) {
            dropFirst();
        }
        runs.add(frames);
        bytes += frames.length;
    }

    int bytes() {
        return bytes;
    }

    /** Drops those that have not begun to go, but for an answer to a leave. */
    void dropUnsent() {
        while (written == 0 && !runs.isEmpty() && runs.peek()[0] != MessageType.LEAVE_RESPONSE.code()) {
            dropFirst();
        }
    }

    /** Writes frames from {@code at} up to {@code end}, and returns where they stop. A run that could fit stays whole. */
    int put(byte[] out, int at, int end) {
        for (byte[] run = runs.peek(); run != null; run = runs.peek()) {
            boolean splits = OPENING_BYTES + run.length > end;
            int length = splits ? Packets.frameBytes(run, written) : run.length - written;
            if (at + length > end) {
                break;
            }
            System.arraycopy(run, written, out, at, length);
            at += length;
            bytes -= length;
            written += length;
            if (written == run.length) {
                runs.remove();
                written = 0;
            }
        }
        return at;
    }

    private void dropFirst() {
        bytes -= runs.remove().length - written;
        written = 0;
        counters.add(Counter.UNGUARANTEED_DROPPED);
    }
}
