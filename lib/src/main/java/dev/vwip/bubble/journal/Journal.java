package dev.vwip.bubble.journal;

import static java.util.Objects.requireNonNullElse;

import dev.vwip.bubble.BubbleTimings;
import dev.vwip.bubble.Storage;
import dev.vwip.bubble.peer.BubbleClock;
import dev.vwip.bubble.peer.Chore;
import dev.vwip.bubble.peer.HeldMessages;
import dev.vwip.bubble.peer.Refused;
import dev.vwip.bubble.peer.Request;
import dev.vwip.transport.Counter;
import dev.vwip.transport.session.Counters;
import java.lang.System.Logger.Level;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Commits changes in groups. A change is made in memory at once, and what tells of it is held back. One commit is under way
 * at a time, and the next takes all that gathered meanwhile. If one fails, memory is put back as the storage has it, and
 * the requests are refused.
 */
public final class Journal implements Chore {
    /** How long changes are refused without a try, after a commit has failed. */
    private static final long RETRY_NANOS = 1_000_000_000;

    private static final class Group {
        final Map<Object, Storage.Write> writes = new LinkedHashMap<>();
        final List<Runnable> undos = new ArrayList<>();
        final List<Consumer<Boolean>> waiters = new ArrayList<>();
    }

    private final @Nullable Storage storage;
    private final HeldMessages held;
    private final long maxHeldBytes;
    private final BubbleClock clock;
    private final Counters counters;
    private final BiConsumer<Level, String> log;

    /** The undos of the transaction in hand, in order. They count only if it stores something. */
    private final List<Runnable> undos = new ArrayList<>();

    private Group open = new Group();
    private boolean committing;
    private boolean inTransaction;
    private @Nullable Request current;
    private boolean stores;
    private boolean undoing;

    /** Why the last commit failed; null if it did not. */
    private @Nullable String failure;

    private long retryAt;

    /** Without a storage, it does nothing. */
    public Journal(
            @Nullable Storage storage,
            HeldMessages held,
            long maxHeldBytes,
            BubbleClock clock,
            Counters counters,
            BiConsumer<Level, String> log) {
        this.storage = storage;
        this.held = held;
        this.maxHeldBytes = maxHeldBytes;
        this.clock = clock;
        this.counters = counters;
        this.log = log;
    }

    public boolean hasStorage() {
        return storage != null;
    }

    /** Throws {@link Refused} unless a change may be expected to become durable. */
    public void requireWritable() {
        if (storage == null) {
            throw Refused.invalid("the bubble keeps nothing, since it has no data folder (--data)");
        }
        if (isResting()) {
            throw unstored();
        }
        if (held.bytes() > maxHeldBytes) {
            throw Refused.unsupported(Counter.LIMIT_PENDING_REQUESTS, "too many changes wait for the bubble's disk");
        }
    }

    private boolean isResting() {
        return failure != null && clock.now() < retryAt;
    }

    private Refused unstored() {
        return Refused.unsupported(Counter.REFUSED_UNSTORED, "the bubble cannot store the change: " + failure);
    }

    /**
     * Does some work whose changes hold or are undone together, stored or not. If it stores any, what it sends waits for
     * the commit. Inside another transaction it is part of that, unless it has a request of its own, as one does that
     * was put off.
     *
     * @param request what to refuse after all, if the commit fails
     */
    public void transact(@Nullable Request request, Runnable work) {
        if (storage == null || (inTransaction && request == null)) {
            work.run();
            return;
        }
        boolean nested = inTransaction;
        Request outer = current;
        end();
        begin(request);
        try {
            work.run();
        } finally {
            end();
            if (nested) {
                begin(outer);
            }
        }
    }

    private void begin(@Nullable Request request) {
        inTransaction = true;
        current = request;
        held.begin(request);
    }

    private void end() {
        held.end(stores);
        if (stores) {
            open.undos.addAll(undos);
        }
        undos.clear();
        current = null;
        inTransaction = false;
        stores = false;
    }

    /** Stores a change that is told of in {@code lane}, or else undoes it. */
    public void change(Storage.Write write, long lane, Runnable undo) {
        held.hold(lane);
        change(write, undo);
    }

    /** Stores a change, or else undoes it. */
    public void change(Storage.Write write, Runnable undo) {
        write(write);
        if (storage != null && !undoing) {
            stores = inTransaction;
            (inTransaction ? undos : open.undos).add(undo);
        }
    }

    /** Whether a change that is not stored might have to be undone all the same. */
    public boolean isInTransaction() {
        return inTransaction && !undoing;
    }

    /** Notes how to undo a change that is not stored, should the transaction in hand fail. */
    public void alongside(Runnable undo) {
        undos.add(undo);
    }

    /** Stores something that nobody waits for and that cannot be undone. It is tried until it succeeds. */
    public void write(Storage.Write write) {
        if (storage != null) {
            open.writes.put(write.row().key(), write);
        }
    }

    /** Tells whether all that has been written so far became durable. */
    public void whenCommitted(Consumer<Boolean> waiter) {
        open.waiters.add(waiter);
    }

    /** Begins a commit, if one is due. No transaction may be in hand. */
    @Override
    public void run() {
        boolean awaited = !open.undos.isEmpty() || !open.waiters.isEmpty();
        if (storage == null || committing || !(awaited || (!open.writes.isEmpty() && !isResting()))) {
            return;
        }
        Group group = open;
        open = new Group();
        committing = true;
        held.seal();
        BubbleTimings timings = clock.timings();
        long began = timings.nowNanos();
        var unused = storage.commit(group.writes.values())
                .whenComplete((done, cause) -> timings.commit(timings.nowNanos() - began))
                .whenComplete((done, cause) -> clock.later(() -> {
                    committing = false;
                    if (cause == null) {
                        succeeded(group);
                    } else {
                        failed(group, cause);
                    }
                }));
    }

    @Override
    public boolean isBusy() {
        return !open.writes.isEmpty();
    }

    /** Whether all is stored that can be for now. */
    public boolean isSettled() {
        return !committing && (open.writes.isEmpty() || isResting());
    }

    private void succeeded(Group group) {
        counters.add(Counter.COMMITS);
        // What follows a failure may be a mere rewriting of the same bytes, which needs no room.
        if (failure != null && !group.undos.isEmpty()) {
            failure = null;
            log.accept(Level.INFO, "changes are stored again");
        }
        held.release();
        group.waiters.forEach(waiter -> waiter.accept(true));
    }

    /** What gathered during the commit may rest on it, and so fails with it. */
    private void failed(Group group, Throwable thrown) {
        counters.add(Counter.COMMITS_FAILED);
        Throwable cause =
                thrown instanceof CompletionException ? requireNonNullElse(thrown.getCause(), thrown) : thrown;
        if (failure == null) {
            log.accept(Level.ERROR, "changes cannot be stored, and are refused: " + cause.getMessage());
        }
        failure = cause instanceof FileSystemException file && file.getReason() != null
                ? file.getReason()
                : "its disk has failed";
        retryAt = clock.now() + RETRY_NANOS;
        group.writes.putAll(open.writes);
        group.undos.addAll(open.undos);
        group.waiters.addAll(open.waiters);
        // The undoing replaces these writes, apart from those that cannot be undone.
        open = new Group();
        open.writes.putAll(group.writes);
        held.refuse(request -> {
            counters.add(Counter.REFUSED_UNSTORED);
            request.refuse(unstored());
        });
        undoing = true;
        try {
            for (int i = group.undos.size() - 1; i >= 0; i--) {
                group.undos.get(i).run();
            }
        } finally {
            undoing = false;
        }
        group.waiters.forEach(waiter -> waiter.accept(false));
    }
}
