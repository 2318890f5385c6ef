package dev.vwip.cli.bubble.terminal;

import dev.vwip.script.Screen;
import dev.vwip.script.Tone;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;
import org.jline.utils.Curses;
import org.jline.utils.Display;
import org.jline.utils.InfoCmp.Capability;
import org.jline.utils.NonBlockingReader;

/** Shows a picture on the terminal's other screen. Lines that come meanwhile are shown below it, and printed after. */
final class LiveView {
    private static final int FRAME_MILLIS = 100;
    private static final int LINES_SHOWN = 3;
    private static final int LINES_HELD = 1000;
    private static final int MAX_ZOOM_STEPS = 16;

    /** Besides q: Enter, Escape, Ctrl-C and Ctrl-D. */
    private static final String ENDING_KEYS = "qQ\r\n\033\003\004";

    private final Terminal terminal;
    private final Palette palette;
    private final Consumer<AttributedString> printer;
    private final Deque<AttributedString> held = new ArrayDeque<>();
    private final String restoring;
    private boolean showing;

    LiveView(Terminal terminal, Palette palette, Consumer<AttributedString> printer) {
        this.terminal = terminal;
        this.palette = palette;
        this.printer = printer;
        restoring = Stream.of(Capability.exit_ca_mode, Capability.cursor_normal)
                .map(terminal::getStringCapability)
                .filter(Objects::nonNull)
                .map(Curses::tputs)
                .collect(Collectors.joining());
    }

    /** The escape codes that are still owed if the terminal was closed while a picture was up. */
    synchronized String unfinished() {
        return showing ? restoring : "";
    }

    boolean isPossible() {
        return terminal.getStringCapability(Capability.cursor_address) != null
                && terminal.getSize().getRows() > 2 * LINES_SHOWN;
    }

    synchronized void print(AttributedString line) {
        if (!showing) {
            printer.accept(line);
        } else if (held.add(line) && held.size() > LINES_HELD) {
            held.remove();
        }
    }

    void show(Screen.Picture picture, BooleanSupplier cancelled) {
        Attributes cooked = terminal.enterRawMode();
        switchScreen(true);
        try {
            animate(picture, cancelled);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            terminal.setAttributes(cooked);
            switchScreen(false);
        }
    }

    private synchronized void switchScreen(boolean toPicture) {
        showing = toPicture;
        terminal.puts(toPicture ? Capability.enter_ca_mode : Capability.exit_ca_mode);
        terminal.puts(toPicture ? Capability.cursor_invisible : Capability.cursor_normal);
        terminal.flush();
        held.forEach(printer);
        held.clear();
    }

    private void animate(Screen.Picture picture, BooleanSupplier cancelled) throws IOException {
        Display display = new Display(terminal, true);
        var size = terminal.getSize();
        display.clear();
        int zoomSteps = 0;
        for (int key = 0;
                !cancelled.getAsBoolean() && !ends(key);
                key = terminal.reader().read(FRAME_MILLIS)) {
            zoomSteps += key == '+' || key == '=' ? 1 : key == '-' ? -1 : 0;
            zoomSteps = Math.max(-MAX_ZOOM_STEPS, Math.min(MAX_ZOOM_STEPS, zoomSteps));
            if (!size.equals(terminal.getSize())) {
                size = terminal.getSize();
                display.clear();
            }
            display.resize(size);
            display.update(frame(picture, size.getColumns() - 1, size.getRows(), Math.pow(2, zoomSteps)), -1);
        }
    }

    /** An arrow key starts as Escape does, and its other bytes must not reach the prompt. */
    private boolean ends(int key) throws IOException {
        if (key == '\033' && terminal.reader().peek(FRAME_MILLIS / 2) >= 0) {
            return false;
        }
        return key == NonBlockingReader.EOF || (key > 0 && ENDING_KEYS.indexOf(key) >= 0);
    }

    private List<AttributedString> frame(Screen.Picture picture, int columns, int rows, double zoom) {
        Stream<AttributedString> drawn =
                picture.draw(columns, rows - LINES_SHOWN - 1, zoom).stream().map(palette::mapLine);
        return Stream.of(drawn, Stream.of(palette.line(Tone.HEADING, "+ and - zoom, q returns")), latest().stream())
                .flatMap(lines -> lines)
                .map(line -> line.columnSubSequence(0, Math.max(1, columns)))
                .limit(rows)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private synchronized List<AttributedString> latest() {
        return held.stream().skip(Math.max(0, held.size() - LINES_SHOWN)).toList();
    }
}
