package dev.vwip.recording;

import dev.vwip.capture.CaptureFormat;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.RecordingNode;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.OutputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A script's {@code record}: one file, which appears when it is stopped, for nodes that share an event loop. */
public final class ShellRecording {
    private record Running(Path path, OutputFile file, WriteBehindStream queue, CaptureWriter writer) {}

    private final Set<RecordingNode> nodes = new HashSet<>();
    private final Consumer<String> log;
    private @Nullable Running running;

    /** The log is told, on any thread, when a recording starts to lose datagrams. */
    public ShellRecording(Consumer<String> log) {
        this.log = log;
    }

    /** Add a node before it has a socket, so that a recording in progress has its first datagram. */
    public synchronized void add(RecordingNode node) {
        nodes.add(node);
        if (running != null) {
            try {
                node.record(running.writer());
            } catch (IOException e) {
                throw new UncheckedIOException("only finishing an earlier capture can fail", e);
            }
        }
    }

    public synchronized void remove(RecordingNode node) {
        nodes.remove(node);
    }

    public synchronized void start(Path path) throws IOException {
        if (CaptureFormat.of(path) == CaptureFormat.DAT) {
            throw new BadInputException("a .dat file holds one datagram; record to pcap or pcapng");
        }
        stop();
        OutputFile file = OutputFile.create(path);
        WriteBehindStream queue = new WriteBehindStream(path.toString(), file.stream(), log);
        running = new Running(path, file, queue, ServerRecording.writer(path, queue));
        for (RecordingNode node : nodes) {
            node.record(running.writer());
        }
    }

    /** Returns the file, if one was being recorded. One that lacks datagrams is put in place, and then this fails. */
    public synchronized Optional<Path> stop() throws IOException {
        Running ending = running;
        running = null;
        if (ending == null) {
            return Optional.empty();
        }
        try (OutputFile file = ending.file()) {
            for (RecordingNode node : nodes) {
                node.finish();
            }
            ending.queue().close();
            file.commit();
        }
        ending.queue().requireComplete();
        return Optional.of(ending.path());
    }
}
