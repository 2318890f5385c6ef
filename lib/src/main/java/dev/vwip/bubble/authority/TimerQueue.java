package dev.vwip.bubble.authority;

import dev.vwip.rules.Rule;
import dev.vwip.rules.WorldHandle;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The tasks that rules have put off, earliest first. */
final class TimerQueue {
    private static final int MAX_TIMERS = 100_000;

    /** One task. Its period is 0 if it runs once. */
    static final class Task {
        final Rule rule;
        final Consumer<WorldHandle> work;
        private final long periodNanos;
        private final long order;
        private long dueAt;

        private Task(Rule rule, Consumer<WorldHandle> work, long dueAt, long periodNanos, long order) {
            this.rule = rule;
            this.work = work;
            this.dueAt = dueAt;
            this.periodNanos = periodNanos;
            this.order = order;
        }
    }

    private final NavigableSet<Task> waiting =
            new TreeSet<>(Comparator.<Task>comparingLong(task -> task.dueAt).thenComparingLong(task -> task.order));
    private long created;

    /** A task that is not yet in the queue. */
    Task create(Rule rule, Consumer<WorldHandle> work, long dueAt, long periodNanos) {
        if (waiting.size() >= MAX_TIMERS) {
            throw new IllegalStateException("at most " + MAX_TIMERS + " timers wait");
        }
        return new Task(rule, work, dueAt, periodNanos, created++);
    }

    void add(Task task) {
        waiting.add(task);
    }

    void remove(Task task) {
        waiting.remove(task);
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** Runs what is due. What that adds waits for the next call, so a task that sets itself again cannot hold the bubble up. */
    void runDue(long now, Consumer<Task> run) {
        for (Task task : waiting.stream().takeWhile(task -> task.dueAt <= now).toList()) {
            if (waiting.remove(task)) {
                if (task.periodNanos > 0) {
                    task.dueAt += ((now - task.dueAt) / task.periodNanos + 1) * task.periodNanos;
                    waiting.add(task);
                }
                run.accept(task);
            }
        }
    }
}
