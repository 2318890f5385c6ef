package dev.vwip.bubble.peer;

import dev.vwip.bubble.BubbleTimings;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The time of the cycle that a bubble is in, and the tasks that wait for its next one. */
public final class BubbleClock {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private volatile Runnable wake = () -> {};
    private BubbleTimings timings = BubbleTimings.NONE;
    private long now;

    public BubbleTimings timings() {
        return timings;
    }

    public void reportTo(BubbleTimings timings) {
        this.timings = timings;
    }

    public long now() {
        return now;
    }

    public void set(long nanos) {
        now = nanos;
    }

    public void wakeWith(Runnable wake) {
        this.wake = wake;
    }

    /** Asks for a poll soon. */
    public void wake() {
        wake.run();
    }

    /** Runs a task on the bubble's thread, at its next poll. Any thread may call this. */
    public void later(Runnable task) {
        tasks.add(task);
        wake();
    }

    public void runTasks() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
    }
}
