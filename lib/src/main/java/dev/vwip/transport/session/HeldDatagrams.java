package dev.vwip.transport.session;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Guaranteed datagrams that have arrived and wait to be handled: for those that they follow, or for a pause to end. */
final class HeldDatagrams {
    /** As many as a sender has undelivered. */
    static final int MOST = 256;

    /** One that waits. */
    static final class Held {
        final int packet;
        final boolean acknowledged;
        byte[] bytes;
        private final int[] after;
        private int passed;

        Held(int packet, byte[] bytes, int[] after, boolean acknowledged) {
            this.packet = packet;
            this.bytes = bytes;
            this.after = after;
            this.acknowledged = acknowledged;
        }
    }

    private final Map<Integer, Held> byPacket = new HashMap<>();
    private final Map<Integer, List<Held>> byAwaited = new HashMap<>();
    private final ArrayDeque<Held> ready = new ArrayDeque<>();
    private final IntPredicate arrived;
    private int bytes;

    /** {@code arrived} tells whether a packet id has been seen. */
    HeldDatagrams(IntPredicate arrived) {
        this.arrived = arrived;
    }

    int bytes() {
        return bytes;
    }

    int count() {
        return byPacket.size();
    }

    @Nullable
    Held find(int packet) {
        return byPacket.get(packet);
    }

    /** Whether some wait for nothing but their turn. */
    boolean hasReady() {
        return !ready.isEmpty();
    }

    void add(Held held) {
        byPacket.put(held.packet, held);
        bytes += held.bytes.length;
        place(held);
    }

    /** Removes the oldest that is ready. The caller handles it, and then says so. */
    Held take() {
        Held held = ready.remove();
        byPacket.remove(held.packet);
        bytes -= held.bytes.length;
        return held;
    }

    /** A packet has been handled, which may free those that follow it. */
    void handled(int packet) {
        List<Held> followers = byAwaited.remove(packet);
        if (followers != null) {
            followers.forEach(this::place);
        }
    }

    /** Keeps only which packets were held, for a session that has ended. */
    void dropBytes() {
        byPacket.values().forEach(held -> held.bytes = new byte[0]);
    }

    private void place(Held held) {
        for (; held.passed < held.after.length; held.passed++) {
            int awaited = held.after[held.passed];
            if (byPacket.containsKey(awaited) || !arrived.test(awaited)) {
                byAwaited.computeIfAbsent(awaited, unused -> new ArrayList<>(1)).add(held);
                return;
            }
        }
        ready.add(held);
    }
}
