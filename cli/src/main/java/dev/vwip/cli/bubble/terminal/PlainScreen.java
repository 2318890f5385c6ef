package dev.vwip.cli.bubble.terminal;

import dev.vwip.cli.common.Console;
import dev.vwip.script.Screen;
import dev.vwip.script.Tone;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Prints a script's output a line at a time, with colour only on a terminal. */
public class PlainScreen implements Screen {
    /** Fails when the output cannot be written, or with whatever else should end the run. */
    final CompletableFuture<Void> ended;

    final Console console;

    public PlainScreen(Console console, CompletableFuture<Void> ended) {
        this.console = console;
        this.ended = ended;
    }

    @Override
    public void print(Tone tone, String line) {
        if (tone == Tone.PROBLEM) {
            console.err().println(line);
            return;
        }
        try {
            console.println(
                    console.colour() ? new Palette(true).line(tone, line).toAnsi() : line);
            console.out().flush();
        } catch (IOException e) {
            ended.completeExceptionally(e);
        }
    }
}
