package dev.vwip.schema.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Runs git in one directory.
 *
 * @param options go before each command
 */
record GitCommand(Path directory, List<String> options) {
    /** A hook inherits these, and with them git would take any directory for the top of the hook's repository. */
    private static final List<String> OF_ANOTHER_REPOSITORY =
            List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY");

    private record Outcome(int status, String output, String complaint) {}

    GitCommand(Path directory) {
        this(directory, List.of());
    }

    /** The output of a command that must succeed, less its last line end. */
    String output(String... arguments) throws IOException {
        Outcome outcome = run(arguments);
        if (outcome.status() != 0) {
            String why = outcome.complaint().lines().findFirst().orElse("it failed");
            throw new IOException("git cannot read " + directory + ": " + why);
        }
        return outcome.output();
    }

    /** The output of a command whose failure means no. */
    Optional<String> ask(String... arguments) throws IOException {
        Outcome outcome = run(arguments);
        return outcome.status() == 0 ? Optional.of(outcome.output()) : Optional.empty();
    }

    private Outcome run(String... arguments) throws IOException {
        Process git = start(ProcessBuilder.Redirect.PIPE, arguments);
        git.getOutputStream().close();
        CompletableFuture<String> complaint = CompletableFuture.supplyAsync(() -> text(git.getErrorStream()));
        String output = text(git.getInputStream());
        return new Outcome(git.onExit().join().exitValue(), output, complaint.join());
    }

    private static String text(InputStream stream) {
        try (stream) {
            String text = new String(stream.readAllBytes(), UTF_8);
            return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Process start(ProcessBuilder.Redirect errors, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("git", "-C", directory.toString()));
        command.addAll(options);
        command.addAll(List.of(arguments));
        ProcessBuilder git = new ProcessBuilder(command).redirectError(errors);
        git.environment().keySet().removeAll(OF_ANOTHER_REPOSITORY);
        try {
            return git.start();
        } catch (IOException e) {
            throw new IOException("comparing with a revision needs git on the PATH", e);
        }
    }
}
