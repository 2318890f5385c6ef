package dev.vwip.capture.ip;

import dev.vwip.capture.Skipped;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Joins IP fragments in any order, in bounded memory. Those that never make a datagram are counted. */
final class IpFragments {
    static final int MAX_HELD_BYTES = 8 << 20;

    /** After this long an identifier may stand for another datagram; Linux gives up then too. */
    private static final long LIFETIME_NANOS = 30_000_000_000L;

    private static final int MAX_DATAGRAM_BYTES = 0xffff;
    /** What holding a fragment costs besides its bytes. */
    private static final int OVERHEAD_BYTES = 256;

    private final CaptureCounts counts;
    private final Map<FlowKey, Partial> partials = new LinkedHashMap<>();
    private long heldBytes;

    IpFragments(CaptureCounts counts) {
        this.counts = counts;
    }

    /** Returns the whole IP payload once this piece completes it. */
    @Nullable
    UdpDatagram add(UdpDatagram piece, int id, int offset, boolean more) {
        if (offset + piece.length() > MAX_DATAGRAM_BYTES || piece.length() == 0) {
            counts.skip(Skipped.BAD_HEADER, 1);
            return null;
        }
        FlowKey key = new FlowKey(piece.from(), piece.to(), id);
        byte[] data = Arrays.copyOfRange(piece.bytes(), piece.start(), piece.end());
        Partial partial = partialFor(key, piece.epochNanos(), offset, data, more);
        heldBytes += partial.add(offset, data, more);
        if (partial.covered == partial.length) {
            remove(key);
            return new UdpDatagram(
                    piece.number(), piece.epochNanos(), piece.from(), piece.to(), partial.join(), 0, partial.length);
        }
        while (heldBytes > MAX_HELD_BYTES) {
            abandon(partials.keySet().iterator().next());
        }
        return null;
    }

    void abandonAll() {
        while (!partials.isEmpty()) {
            abandon(partials.keySet().iterator().next());
        }
    }

    private Partial partialFor(FlowKey key, long time, int offset, byte[] data, boolean more) {
        Partial known = partials.get(key);
        if (known != null && (time - known.since > LIFETIME_NANOS || !known.accepts(offset, data, more))) {
            abandon(key);
        }
        return partials.computeIfAbsent(key, unused -> new Partial(time));
    }

    private void abandon(FlowKey key) {
        counts.skip(Skipped.INCOMPLETE_FRAGMENT, remove(key));
    }

    /** Returns how many fragments were held. */
    private int remove(FlowKey key) {
        Partial partial = Objects.requireNonNull(partials.remove(key));
        heldBytes -= partial.covered + (long) OVERHEAD_BYTES * partial.pieces.size();
        return partial.pieces.size();
    }

    /** Pieces that do not overlap, by offset. */
    private static final class Partial {
        private final NavigableMap<Integer, byte[]> pieces = new TreeMap<>();
        private final long since;
        private int covered;
        private int length = -1;

        Partial(long since) {
            this.since = since;
        }

        /** Whether the piece can belong here: where it overlaps others, it must say the same. */
        boolean accepts(int offset, byte[] data, boolean more) {
            int end = offset + data.length;
            int reach = pieces.lastKey() + pieces.lastEntry().getValue().length;
            if ((length >= 0 && end > length) || (!more && end < reach)) {
                return false;
            }
            for (Map.Entry<Integer, byte[]> held : around(offset, end).entrySet()) {
                int at = held.getKey();
                int from = Math.max(at, offset);
                int to = Math.min(at + held.getValue().length, end);
                if (from < to
                        && !Arrays.equals(held.getValue(), from - at, to - at, data, from - offset, to - offset)) {
                    return false;
                }
            }
            return true;
        }

        /** Keeps what is new in the piece, and returns the memory that took. */
        int add(int offset, byte[] data, boolean more) {
            int before = covered + OVERHEAD_BYTES * pieces.size();
            int end = offset + data.length;
            int next = offset;
            for (Map.Entry<Integer, byte[]> held : new TreeMap<>(around(offset, end)).entrySet()) {
                keep(next, held.getKey(), offset, data);
                next = Math.max(next, held.getKey() + held.getValue().length);
            }
            keep(next, end, offset, data);
            length = more ? length : end;
            return covered + OVERHEAD_BYTES * pieces.size() - before;
        }

        byte[] join() {
            byte[] whole = new byte[length];
            pieces.forEach((at, data) -> System.arraycopy(data, 0, whole, at, data.length));
            return whole;
        }

        private void keep(int from, int to, int offset, byte[] data) {
            if (from < to) {
                pieces.put(from, Arrays.copyOfRange(data, from - offset, to - offset));
                covered += to - from;
            }
        }

        private NavigableMap<Integer, byte[]> around(int offset, int end) {
            Integer before = pieces.floorKey(offset);
            return pieces.subMap(before == null ? offset : before, true, end, false);
        }
    }
}
