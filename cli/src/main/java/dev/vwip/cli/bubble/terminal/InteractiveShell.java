package dev.vwip.cli.bubble.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.StopSignal;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Printable;
import dev.vwip.participant.Participant;
import dev.vwip.script.Script;
import dev.vwip.script.ScriptHost;
import dev.vwip.script.ScriptSession;
import dev.vwip.script.Tone;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** The shell on a terminal. The thread that made it reads the keyboard, so commands that need keys hand it chores. */
public final class InteractiveShell implements ShellDriver {
    private final Thread keyboard = Thread.currentThread();
    private final BlockingQueue<Runnable> chores = new LinkedBlockingQueue<>();
    private final Console console;
    private final Palette palette;
    private final Terminal terminal;
    private final LineReader reader;
    private final LiveView view;
    private volatile @Nullable ScriptSession session;
    private volatile CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

    public InteractiveShell(Console console) throws IOException {
        this.console = console;
        palette = new Palette(console.colour());
        terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .ffm(false)
                .encoding(UTF_8)
                .build();
        reader = LineEditor.create(
                terminal,
                palette,
                line -> Optional.ofNullable(session)
                        .map(live -> live.suggest(line))
                        .orElse(List.of()));
        view = new LiveView(terminal, palette, reader::printAbove);
    }

    @Override
    public void print(Tone tone, String line) {
        try {
            view.print(palette.line(tone, line));
        } catch (IllegalStateException e) {
            requireClosedTerminal(e);
        }
    }

    /** On SIGTERM or SIGHUP, JLine's own shutdown hook closes the terminal, and then every use of it fails. */
    private void requireClosedTerminal(IllegalStateException failure) {
        try {
            var unused = terminal.writer();
        } catch (IllegalStateException closed) {
            return;
        }
        throw failure;
    }

    @Override
    public void drive(ScriptHost host) throws IOException {
        ScriptSession live = new ScriptSession(host, failure -> complain("a background job failed: ", failure));
        session = live;
        terminal.handle(Terminal.Signal.INT, signal -> running.cancel(false));
        var unused = live.closed().thenRun(() -> running.cancel(false));
        StopSignal signal = StopSignal.runs(() -> interrupt(live));
        try (signal;
                live) {
            print(Tone.RESULT, "Type help for the commands. Tab completes, and Ctrl-D leaves.");
            while (!live.isClosed()) {
                readAndRun(live);
            }
        } finally {
            stopDriving();
        }
    }

    private synchronized void interrupt(ScriptSession live) {
        if (session != null) {
            live.close();
            keyboard.interrupt();
        }
    }

    /** An interrupt that came late would cut short the farewells and the recording. */
    private synchronized void stopDriving() {
        session = null;
        Thread.interrupted();
    }

    private void readAndRun(ScriptSession live) {
        try {
            Participant me = live.participant();
            String line = reader.readLine(palette.prompt(
                            Printable.escape(me.identifier()),
                            Printable.escape(me.bubble().name()))
                    .toAnsi()
                    .replace("%", "%%"));
            run(live, Script.parse(line, "", 1, Path.of("")));
        } catch (BadInputException e) {
            complain("", e);
        } catch (UserInterruptException e) {
            // Ctrl-C drops the line.
        } catch (EndOfFileException | InterruptedException | IOError e) {
            live.close();
        } catch (IllegalStateException e) {
            requireClosedTerminal(e);
            live.close();
        }
    }

    /** The command counts as running before it starts, since the first thing it does may be to ask for the keyboard. */
    private void run(ScriptSession live, Script script) throws InterruptedException {
        CompletableFuture<Void> ended = new CompletableFuture<>();
        running = ended;
        CompletableFuture<Void> command = live.run(script);
        var unusedEnd = command.whenComplete((done, failure) -> {
            ended.complete(null);
            chores.add(() -> {});
        });
        var unusedCancel = ended.whenComplete((done, cancelled) -> command.cancel(false));
        while (!command.isDone() || !chores.isEmpty()) {
            chores.take().run();
        }
        command.handle((done, failure) -> Optional.ofNullable(failure))
                .join()
                .filter(failure -> !live.isClosed())
                .ifPresent(failure -> complain("", failure));
    }

    private void complain(String context, Throwable failure) {
        if (failure instanceof CancellationException) {
            print(Tone.PROBLEM, " cancelled");
        } else if (failure instanceof BadInputException) {
            print(Tone.PROBLEM, context + Printable.escape(String.valueOf(failure.getMessage())));
        } else {
            print(Tone.PROBLEM, "this is a bug in vwip; please report it with the trace below");
            failure.printStackTrace(terminal.writer());
        }
    }

    @Override
    public CompletableFuture<String> askSecret(String identifier) {
        Executor asker = Thread.currentThread().equals(keyboard) ? Runnable::run : chores::add;
        return !Thread.currentThread().equals(keyboard) && running.isDone()
                ? ShellDriver.super.askSecret(identifier)
                : CompletableFuture.supplyAsync(() -> readSecret(identifier), asker);
    }

    /** JLine keeps a masked line out of the history. */
    private String readSecret(String identifier) {
        try {
            return reader.readLine(
                    "Password for " + Printable.escape(identifier).replace("%", "%%") + ": ", '\0');
        } catch (UserInterruptException | EndOfFileException e) {
            throw new BadInputException("no password was given", e);
        }
    }

    @Override
    public Optional<CompletableFuture<Void>> showLive(Picture picture) {
        CompletableFuture<Void> command = running;
        return command.isDone() || !view.isPossible()
                ? Optional.empty()
                : Optional.of(CompletableFuture.runAsync(() -> view.show(picture, command::isDone), chores::add));
    }

    @Override
    public void close() throws IOException {
        terminal.close();
        console.out().write(view.unfinished().getBytes(UTF_8));
    }
}
