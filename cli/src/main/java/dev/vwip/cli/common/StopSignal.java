package dev.vwip.cli.common;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Lets a long-running command end in good order on SIGINT or SIGTERM. While one is open, a signal runs its action,
 * which should make the command return; the process then exits with the command's own status.
 */
public final class StopSignal implements AutoCloseable {
    private static final int GRACE_SECONDS = 20;
    private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();

    private volatile boolean open = true;

    private StopSignal() {}

    /** Runs {@code stop} on another thread when a signal arrives. */
    public static StopSignal runs(Runnable stop) {
        StopSignal signal = new StopSignal();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> signal.arrived(stop), "vwip-stop"));
        return signal;
    }

    /** Ends the process, whether or not a signal has begun to. */
    public static void exit(int status) {
        STATUS.complete(status);
        System.exit(status);
    }

    private void arrived(Runnable stop) {
        if (open) {
            stop.run();
            Runtime.getRuntime()
                    .halt(STATUS.completeOnTimeout(Exit.ENVIRONMENT, GRACE_SECONDS, TimeUnit.SECONDS)
                            .join());
        }
    }

    @Override
    public void close() {
        open = false;
    }
}
