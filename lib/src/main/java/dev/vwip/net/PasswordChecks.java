package dev.vwip.net;

import dev.vwip.bubble.Authenticator;
import dev.vwip.bubble.Bubble;
import dev.vwip.io.BadInputException;
import dev.vwip.users.Role;
import dev.vwip.users.Users;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Admits the users of a users file. Hashes are worked out on at most half of the cores, never on the bubble's thread.
 * The file is read again for each join, so an edit holds at once, and nobody joins while it cannot be read.
 */
public final class PasswordChecks implements Authenticator, AutoCloseable {
    private static final int WATCH_MILLIS = 500;

    private final Path file;
    private final Consumer<String> log;
    private final UsersFileWatch watch;
    private final ScheduledExecutorService watcher =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("vwip-users", true));
    private final ExecutorService workers = Executors.newFixedThreadPool(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 2),
            new DefaultThreadFactory("vwip-password", true));

    private PasswordChecks(Path file, Consumer<String> log) {
        this.file = file;
        this.log = log;
        watch = new UsersFileWatch(file);
    }

    /**
     * Checks that the file can be read now.
     *
     * @param log told if it is empty, and on another thread whenever it cannot be read later
     */
    public static PasswordChecks open(Path file, Consumer<String> log) throws IOException {
        if (Users.read(file).roles().isEmpty()) {
            log.accept(file + " lists no users, so nobody can join yet");
        }
        return new PasswordChecks(file, log);
    }

    /**
     * From now on, a user who is taken out of the file, or is a daemon no longer, is kicked from this bubble in about a
     * second. Call it once. A file that cannot be read ends no session.
     */
    public void enforceOn(Bubble bubble) {
        var unused = watcher.scheduleWithFixedDelay(
                () -> watch.poll((user, reason) -> {
                    var unusedKick = bubble.kick(user, reason);
                }),
                0,
                WATCH_MILLIS,
                TimeUnit.MILLISECONDS);
    }

    @Override
    public CompletionStage<Access> check(String identifier, String secret) {
        return CompletableFuture.supplyAsync(() -> decide(identifier, secret), workers);
    }

    private Access decide(String identifier, String secret) {
        try {
            Optional<Role> role = Users.read(file).check(identifier, secret);
            role.ifPresent(granted -> watch.admitted(identifier, granted));
            return role.map(PasswordChecks::access).orElse(Access.DENIED);
        } catch (IOException | BadInputException e) {
            log.accept("nobody can join, because the users file cannot be read: " + e.getMessage());
            return Access.DENIED;
        }
    }

    private static Access access(Role role) {
        return switch (role) {
            case PARTICIPANT -> Access.PARTICIPANT;
            case DAEMON -> Access.DAEMON;
        };
    }

    @Override
    public void close() {
        watcher.shutdownNow();
        workers.shutdownNow();
    }
}
