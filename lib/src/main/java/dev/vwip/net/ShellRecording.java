package dev.vwip.net;

import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.RecordingNode;
import dev.vwip.io.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A script's {@code record}: everything that a local bubble takes and sends, or else all its participants do. */
final class ShellRecording {
    private record Capture(Path path, OutputFile file, CaptureWriter writer) {}

    private final boolean ofBubble;
    private final List<RecordingNode> nodes = new ArrayList<>();

    /** Participants share one event loop and one writer, so the writer is touched only there. */
    private Executor loop = Runnable::run;

    private @Nullable Capture capture;

    ShellRecording(@Nullable RecordingNode bubble) {
        ofBubble = bubble != null;
        Optional.ofNullable(bubble).ifPresent(nodes::add);
    }

    /** Gives a participant its socket, so that a recording in progress has its first datagram. */
    synchronized Endpoint connect(RecordingNode participant, Blocking<Endpoint> connect) throws IOException {
        if (ofBubble) {
            return connect.get();
        }
        if (capture != null) {
            participant.record(capture.writer());
        }
        Endpoint endpoint = connect.get();
        nodes.add(participant);
        loop = endpoint::execute;
        return endpoint;
    }

    synchronized void start(Path path) throws IOException {
        stop();
        OutputFile file = OutputFile.create(path);
        CaptureWriter writer = path.toString().endsWith(".pcapng")
                ? CaptureWriter.pcapng(file.stream())
                : CaptureWriter.pcap(file.stream());
        capture = new Capture(path, file, writer);
        for (RecordingNode node : nodes) {
            node.record(writer);
        }
    }

    synchronized Optional<Path> stop() throws IOException {
        Capture ending = capture;
        capture = null;
        if (ending == null) {
            return Optional.empty();
        }
        try (OutputFile file = ending.file()) {
            Optional<IOException> failure = Network.await(CompletableFuture.supplyAsync(this::finishAll, loop));
            if (failure.isPresent()) {
                throw failure.get();
            }
            file.commit();
        }
        return Optional.of(ending.path());
    }

    private Optional<IOException> finishAll() {
        Optional<IOException> failure = Optional.empty();
        for (RecordingNode node : nodes) {
            try {
                node.finish();
            } catch (IOException e) {
                failure = Optional.of(e);
            }
        }
        return failure;
    }
}
