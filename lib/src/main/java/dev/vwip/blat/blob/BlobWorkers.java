package dev.vwip.blat.blob;

import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Threads that run bzip2 from memory to memory: as many as were asked for, or as the heap has room for. */
final class BlobWorkers implements AutoCloseable {
    private static final long HEAP_BYTES_PER_THREAD = 8L << 20;

    final int threads;
    private final ExecutorService pool;

    BlobWorkers(int wanted) {
        this.threads = (int) Math.min(wanted, Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_THREAD));
        this.pool = Executors.newFixedThreadPool(threads);
    }

    <T> Future<T> submit(Callable<T> work) {
        return pool.submit(work);
    }

    static <T> T await(Future<T> result) throws InterruptedIOException {
        try {
            return result.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException("bzip2 failed in memory", e);
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
