package dev.vwip.cli.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.bubble.Authenticator;
import dev.vwip.cli.bubble.terminal.PlainScreen;
import dev.vwip.cli.common.Console;
import dev.vwip.net.Network;
import dev.vwip.net.ShellHost;
import dev.vwip.script.Screen;
import dev.vwip.script.Script;
import dev.vwip.script.ScriptSession;
import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The script that {@code bubble serve} runs once it listens. */
final class ServeScript {
    private static final String PARTICIPANT = "server";
    private static final int KEY_BYTES = 16;

    @Option(
            names = "--script",
            paramLabel = "FILE",
            description =
                    "Run this script as the participant 'server', whose objects and background jobs stay when it ends."
                            + " Its failure stops the bubble with status 1, and 'quit' with status 0.")
    private @Nullable Path file;

    @Mixin
    private ScriptOptions values;

    private @Nullable Script script;

    /** The password of the script's participants, which are in no users file. */
    private String key = "";

    /** Reads and checks the script, before the port is taken. */
    void load() throws IOException {
        if (file != null) {
            script = values.load(file);
            byte[] random = new byte[KEY_BYTES];
            new SecureRandom().nextBytes(random);
            key = HexFormat.of().formatHex(random);
        }
    }

    boolean isGiven() {
        return file != null;
    }

    /** Lets the script's participants in, and asks {@code others} about the rest. */
    Authenticator admittedBy(Authenticator others) {
        return (identifier, secret) ->
                !key.isEmpty() && MessageDigest.isEqual(secret.getBytes(UTF_8), key.getBytes(UTF_8))
                        ? CompletableFuture.completedFuture(Authenticator.Access.PARTICIPANT)
                        : others.check(identifier, secret);
    }

    /** Returns when {@code stop} completes, having run any script. Events are printed only if the script asks. */
    void runUntil(CompletableFuture<Void> stop, Function<Screen, ShellHost.Settings> settings, Console console)
            throws IOException {
        Script loaded = script;
        if (loaded == null) {
            Network.await(stop);
            return;
        }
        Screen screen = new PlainScreen(console, new CompletableFuture<>());
        try (ShellHost host = ShellHost.join(
                        values.applyTo(settings.apply(screen)).secret(key).keepHandlers(), PARTICIPANT);
                ScriptSession session = new ScriptSession(host, stop::completeExceptionally)) {
            var unusedQuit = session.closed().thenRun(() -> stop.complete(null));
            var unused = session.run(Script.parse("watch off", "", 1, Path.of("")))
                    .thenCompose(quiet -> session.run(loaded))
                    .exceptionally(failure -> {
                        stop.completeExceptionally(failure);
                        return null;
                    });
            Network.await(stop);
        }
    }
}
