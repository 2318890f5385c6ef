package dev.vwip.cli.bubble.terminal;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.StopSignal;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import dev.vwip.io.text.Printable;
import dev.vwip.net.Network;
import dev.vwip.script.Script;
import dev.vwip.script.ScriptHost;
import dev.vwip.script.ScriptSession;
import dev.vwip.script.commands.Typing;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The shell without a prompt: it runs a script, or each line of standard input as it comes, up to the first failure. */
public final class BatchShell extends PlainScreen implements ShellDriver {
    private final @Nullable Script script;
    private int lineNumber;

    /** With no script it reads standard input. */
    public BatchShell(Console console, @Nullable Script script) {
        super(console, new CompletableFuture<>());
        this.script = script;
    }

    @Override
    public CompletableFuture<String> askSecret(String identifier) {
        if (!console.terminals().in() || !console.terminals().out()) {
            return super.askSecret(identifier);
        }
        char[] secret = Objects.requireNonNull(System.console())
                .readPassword("Password for %s: ", Printable.escape(identifier));
        return CompletableFuture.completedFuture(secret == null ? "" : new String(secret));
    }

    @Override
    public void drive(ScriptHost host) throws IOException {
        StopSignal signal = StopSignal.runs(() -> ended.completeExceptionally(new BadInputException("interrupted")));
        try (signal) {
            ScriptSession session = new ScriptSession(host, ended::completeExceptionally);
            // On the failing thread, so that no command starts after a failure.
            CompletableFuture<Void> closed = ended.whenComplete((done, failure) -> session.close());
            Thread reader = new Thread(() -> feed(session), "vwip-input");
            reader.setDaemon(true);
            reader.start();
            var unused = session.closed().thenRun(() -> finish(session));
            Network.await(closed);
        }
    }

    /** On a thread of its own, so that a signal or a job's failure ends the shell while it waits for input. */
    private void feed(ScriptSession session) {
        try {
            if (script != null) {
                Network.await(session.feed(script));
            } else {
                runLines(session, TypedText.reader(console.in()));
            }
            finish(session);
        } catch (IOException | RuntimeException | Error e) {
            ended.completeExceptionally(e);
        }
    }

    private void finish(ScriptSession session) {
        var unused = session.finish().thenRun(() -> ended.complete(null)).exceptionally(failure -> {
            ended.completeExceptionally(failure);
            return null;
        });
    }

    private void runLines(ScriptSession session, Reader in) throws IOException {
        while (!session.isClosed()) {
            int firstLine = lineNumber + 1;
            String text = nextCommand(in);
            if (text.isEmpty()) {
                return;
            }
            Network.await(session.feed(Script.parse(text, "<stdin>", firstLine, Path.of(""))));
        }
    }

    /** A line, or all the lines of a block; empty at the end. Reading stops where the parser will refuse the length. */
    private String nextCommand(Reader in) throws IOException {
        StringBuilder text = new StringBuilder();
        int lineStart = 0;
        int open = 0;
        for (int c = in.read(); c >= 0 && text.append((char) c).length() <= Script.MAX_LENGTH; c = in.read()) {
            if (c == '\n') {
                lineNumber++;
                open += Typing.blocksOpened(text.substring(lineStart));
                lineStart = text.length();
                if (open <= 0) {
                    break;
                }
            }
        }
        return text.toString();
    }
}
