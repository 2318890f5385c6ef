package dev.vwip.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import dev.vwip.script.commands.Typing;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** Parses any text, treats it as a line being typed, and runs it in a simulation. It opens no file but one schema. */
public final class ScriptFuzzer {
    private static final Pattern OPENS_FILES =
            Pattern.compile("--schema(?! prop\\.xml(\\s|$))|--secret-|source|validate");
    private static final int VIRTUAL_MILLIS = 60;

    private ScriptFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        runs(new String(data, UTF_8));
    }

    /** Whether the text parsed. */
    static boolean runs(String text) throws IOException {
        text.lines().forEach(Typing::spans);
        Script script;
        try {
            script = SimulatedHost.parse(OPENS_FILES.matcher(text).find() ? "}" : text);
        } catch (BadInputException e) {
            return false;
        }
        SimulatedHost host = new SimulatedHost();
        ScriptSession session = new ScriptSession(host, ScriptFuzzer::allowBadInput);
        CompletableFuture<Void> run = session.run(script);
        host.network.run(VIRTUAL_MILLIS);
        Optional.ofNullable(run.handle((done, failure) -> failure).getNow(null)).ifPresent(ScriptFuzzer::allowBadInput);
        text.lines().filter(line -> !line.contains("/")).forEach(line -> session.suggest(line));
        return true;
    }

    private static void allowBadInput(Throwable failure) {
        if (!(failure instanceof BadInputException)) {
            throw new AssertionError(failure);
        }
    }
}
