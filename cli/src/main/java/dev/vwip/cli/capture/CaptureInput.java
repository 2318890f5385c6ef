package dev.vwip.cli.capture;

import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.CaptureSummary;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Progress;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A file that a command reads, with progress on a terminal and its name in every complaint. */
record CaptureInput(Console console, Path file) {
    /** What is done with the file. */
    @FunctionalInterface
    interface Work<T> {
        T on(InputStream in, Consumer<String> problems) throws IOException;
    }

    /** Opens the file and does the work. A bar would garble results that go to the same terminal meanwhile. */
    <T> T read(boolean printsMeanwhile, Work<T> work) throws IOException {
        boolean sized = !Console.isStandard(file) && Files.isRegularFile(file);
        String task = Console.isStandard(file) ? "reading" : String.valueOf(file.getFileName());
        try (InputStream in = console.open(file);
                Progress progress =
                        new Progress(console, task, sized ? Files.size(file) : Progress.UNKNOWN, Progress.Unit.BYTES)) {
            boolean shown = !printsMeanwhile || (sized && !console.terminals().out());
            return work.on(shown ? progress.track(in) : in, problem -> progress.complain(named(problem)));
        } catch (BadInputException e) {
            throw new BadInputException(named(String.valueOf(e.getMessage())), e);
        }
    }

    /** Reads the whole capture, and says if it is damaged. One in which no participant is connected is refused. */
    WorldHistory history(Set<Integer> ports, List<Table> tables) throws IOException {
        WorldHistory history =
                read(false, (in, problems) -> WorldHistory.read(in, new CaptureReader(ports, tables, problems)));
        reportDamage(history.summary());
        if (history.bubbles().isEmpty()) {
            history.close();
            throw new BadInputException(named("no participant is connected to a bubble in it ("
                    + history.summary().describe() + ")"));
        }
        return history;
    }

    void complain(String message) {
        console.complain(named(message));
    }

    void reportDamage(CaptureSummary summary) {
        if (summary.damage().isPresent()) {
            complain(summary.damage().get());
        }
    }

    String named(String message) {
        return String.join(": ", Console.isStandard(file) ? "standard input" : file.toString(), message);
    }
}
