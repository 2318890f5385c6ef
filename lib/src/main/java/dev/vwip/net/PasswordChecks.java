package dev.vwip.net;

import dev.vwip.bubble.Authenticator;
import dev.vwip.io.BadInputException;
import dev.vwip.users.Role;
import dev.vwip.users.Users;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Admits the users of a users file. Hashes are worked out on at most half of the cores, never on the bubble's thread.
 * The file is read again for each join, so an edit holds at once, and nobody joins while it cannot be read.
 */
public final class PasswordChecks implements Authenticator, AutoCloseable {
    private final Path file;
    private final Consumer<String> log;
    private final ExecutorService workers = Executors.newFixedThreadPool(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 2),
            new DefaultThreadFactory("vwip-password", true));

    private PasswordChecks(Path file, Consumer<String> log) {
        this.file = file;
        this.log = log;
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

    @Override
    public CompletionStage<Access> check(String identifier, String secret) {
        return CompletableFuture.supplyAsync(() -> decide(identifier, secret), workers);
    }

    private Access decide(String identifier, String secret) {
        try {
            return Users.read(file)
                    .check(identifier, secret)
                    .map(PasswordChecks::access)
                    .orElse(Access.DENIED);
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
        workers.shutdownNow();
    }
}
