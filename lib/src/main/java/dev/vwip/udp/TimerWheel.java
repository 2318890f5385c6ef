package dev.vwip.udp;

import dev.vwip.transport.Node;
import io.netty.channel.EventLoop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The timers of one event loop's {@link ConnectedSocket}s. Setting one costs the same however many there are. */
final class TimerWheel {
    /** A tick is a quarter of a millisecond, and the wheel goes round in a second. */
    private static final int TICK_SHIFT = 18;

    private static final int SLOTS = 4096;

    /** Waking for each datagram costs both ends more than reading it, so a loop this busy naps between its passes. */
    private static final int BUSY_TIMERS_PER_TICK = 4;

    private static final long NAP_NANOS = 400_000;
    private static final long BEHIND_NANOS = 50_000_000;

    private final EventLoop loop;
    private final List<@Nullable List<ConnectedSocket>> slots = new ArrayList<>(Collections.nCopies(SLOTS, null));
    private final Runnable turn = this::turn;
    private long nextTick;
    private @Nullable Future<?> scheduled;
    private long scheduledTick = Node.NEVER;

    TimerWheel(EventLoop loop) {
        this.loop = loop;
    }

    /** Has a socket polled by a deadline. A timer that fires too early costs one idle poll, so none is moved later. */
    void arm(ConnectedSocket socket, long deadline, long now) {
        if (deadline == Node.NEVER) {
            return;
        }
        if (scheduledTick == Node.NEVER) {
            nextTick = Math.max(nextTick, now >> TICK_SHIFT);
        }
        long tick = Math.max(nextTick, Math.min(nextTick + SLOTS - 1, (deadline >> TICK_SHIFT) + 1));
        if (tick >= socket.timerTick) {
            return;
        }
        socket.timerTick = tick;
        List<ConnectedSocket> slot = slots.get(slotOf(tick));
        if (slot == null) {
            slot = new ArrayList<>();
            slots.set(slotOf(tick), slot);
        }
        slot.add(socket);
        if (tick < scheduledTick) {
            schedule(tick);
        }
    }

    boolean isBehind(long now) {
        return (now - BEHIND_NANOS) >> TICK_SHIFT > scheduledTick;
    }

    private void turn() {
        long began = RealClock.nowNanos();
        long firstTick = nextTick;
        int fired = 0;
        scheduled = null;
        scheduledTick = 0;
        while (nextTick <= began >> TICK_SHIFT) {
            fired += fire(nextTick++);
        }
        scheduledTick = Node.NEVER;
        if (fired > BUSY_TIMERS_PER_TICK * (nextTick - firstTick)
                && began - (firstTick << TICK_SHIFT) < 2 * NAP_NANOS) {
            LockSupport.parkNanos(NAP_NANOS);
        }
        for (long tick = nextTick; tick < nextTick + SLOTS; tick++) {
            if (slots.get(slotOf(tick)) != null) {
                schedule(tick);
                return;
            }
        }
    }

    private int fire(long tick) {
        List<ConnectedSocket> due = slots.set(slotOf(tick), null);
        if (due == null) {
            return 0;
        }
        for (ConnectedSocket socket : due) {
            if (socket.timerTick == tick) {
                socket.timerTick = Node.NEVER;
                socket.poll(RealClock.nowNanos());
            }
        }
        return due.size();
    }

    private void schedule(long tick) {
        if (scheduled != null) {
            scheduled.cancel(false);
        }
        scheduledTick = tick;
        scheduled = loop.isShuttingDown()
                ? null
                : loop.schedule(turn, (tick << TICK_SHIFT) - RealClock.nowNanos(), TimeUnit.NANOSECONDS);
    }

    private static int slotOf(long tick) {
        return (int) tick & (SLOTS - 1);
    }
}
