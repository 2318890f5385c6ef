package dev.vwip.cli.common;

import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Lets a long-running command end in good order on SIGINT or SIGTERM. While one is open, a signal runs its action,
 * which should make the command return; the process then exits with the command's own status.
 */
public final class StopSignal implements AutoCloseable {
    private static final int GRACE_SECONDS = 20;
    private static final BlockingQueue<Integer> STATUS = new ArrayBlockingQueue<>(1);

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
        STATUS.add(status);
        System.exit(status);
    }

    private void arrived(Runnable stop) {
        if (open) {
            stop.run();
            Runtime.getRuntime().halt(awaitStatus());
        }
    }

    private static int awaitStatus() {
        try {
            return Objects.requireNonNullElse(STATUS.poll(GRACE_SECONDS, TimeUnit.SECONDS), Exit.ENVIRONMENT);
        } catch (InterruptedException e) {
            return Exit.ENVIRONMENT;
        }
    }

    @Override
    public void close() {
        open = false;
    }
}
