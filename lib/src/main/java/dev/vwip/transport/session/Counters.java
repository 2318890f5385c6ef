package dev.vwip.transport.session;

import dev.vwip.transport.Counter;
import java.util.EnumMap;
import java.util.Map;

/** One node's counts. They belong to the thread that drives it; others take a {@link #snapshot} under its lock. */
public final class Counters {
    private final long[] counts = new long[Counter.values().length];

    public void add(Counter counter) {
        counts[counter.ordinal()]++;
    }

    public void add(Counter counter, long amount) {
        counts[counter.ordinal()] += amount;
    }

    /** Returns a count, and starts it again from 0. */
    public long take(Counter counter) {
        long count = counts[counter.ordinal()];
        counts[counter.ordinal()] = 0;
        return count;
    }

    /** Adds all of another's counts, which start again from 0. */
    public void takeAll(Counters other) {
        for (int i = 0; i < counts.length; i++) {
            counts[i] += other.counts[i];
            other.counts[i] = 0;
        }
    }

    void sent(int length, int segmentBytes) {
        add(Counter.DATAGRAMS_SENT, (length + segmentBytes - 1) / segmentBytes);
        add(Counter.BYTES_SENT, length);
    }

    public Map<Counter, Long> snapshot() {
        Map<Counter, Long> snapshot = new EnumMap<>(Counter.class);
        for (Counter counter : Counter.values()) {
            snapshot.put(counter, counts[counter.ordinal()]);
        }
        return snapshot;
    }
}
