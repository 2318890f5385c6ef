package dev.vwip.script.runtime;

import dev.vwip.io.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The commands that run in the background. */
public final class Jobs {
    static final int MAX_JOBS = 1000;

    public record Job(long number, String text, Task task, boolean isHandler) {
        public CompletableFuture<Void> done() {
            return task.outcome;
        }
    }

    private final Map<Long, Job> running = new TreeMap<>();
    private final Consumer<Throwable> onFailure;
    private long started;

    Jobs(Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
    }

    /** Registers a job, which runs until its task has an outcome, and gives its number. */
    long add(String text, Task task, boolean isHandler) {
        if (running.size() >= MAX_JOBS) {
            throw new BadInputException(MAX_JOBS + " background jobs may run at once at most");
        }
        Job job = new Job(++started, text, task, isHandler);
        running.put(job.number(), job);
        var unused = job.done().whenComplete((value, failure) -> {
            running.remove(job.number());
            if (failure != null && !job.done().isCancelled()) {
                onFailure.accept(failure);
            }
        });
        return job.number();
    }

    public List<Job> all() {
        return List.copyOf(running.values());
    }

    /** Completes when no handler is left. A handler's failure is told as any job's is. */
    CompletableFuture<Void> handlersEnded() {
        return all().stream()
                .filter(Job::isHandler)
                .findFirst()
                .map(job -> job.done().exceptionally(failure -> null).thenCompose(ended -> {
                    running.remove(job.number());
                    return handlersEnded();
                }))
                .orElse(Futures.DONE);
    }

    public void stop(long number) {
        Job job = running.get(number);
        if (job == null) {
            throw new BadInputException("there is no job " + number + "; 'jobs' lists them");
        }
        job.done().cancel(false);
    }

    public void stopAll() {
        all().forEach(job -> job.done().cancel(false));
    }

    public void stopThoseOf(ScriptActor actor) {
        all().stream()
                .filter(job -> job.task().actor.equals(actor))
                .forEach(job -> job.done().cancel(false));
    }
}
