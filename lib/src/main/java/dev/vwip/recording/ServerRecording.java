package dev.vwip.recording;

import dev.vwip.capture.CaptureFormat;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.capture.RecordingNode;
import dev.vwip.io.file.NamedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.commons.io.FilenameUtils;

/** A server's {@code --record}. It is written in place, so that it can be read at any time and survives a crash. */
public final class ServerRecording implements Closeable {
    private final RecordingNode node;
    private final OutputStream file;
    private final WriteBehindStream queue;

    private ServerRecording(RecordingNode node, OutputStream file, WriteBehindStream queue) {
        this.node = node;
        this.file = file;
        this.queue = queue;
    }

    /**
     * Starts recording a node. An earlier {@code name.pcap} is kept as {@code name.1.pcap}, or under the next free number.
     *
     * @param log told of that, and on any thread of what goes wrong later
     */
    public static ServerRecording start(Path path, RecordingNode node, Consumer<String> log) throws IOException {
        if (Files.isRegularFile(path) && Files.size(path) > 0) {
            log.accept("the earlier recording is kept as " + setAside(path));
        }
        OutputStream file = new NamedOutputStream(path.toString(), Files.newOutputStream(path));
        WriteBehindStream queue = new WriteBehindStream(path.toString(), file, log);
        CaptureWriter capture = writer(path, queue);
        try {
            queue.drain(); // A full disk is found before anybody connects.
        } catch (IOException e) {
            file.close();
            throw e;
        }
        node.record(capture);
        return new ServerRecording(node, file, queue);
    }

    static CaptureWriter writer(Path path, OutputStream out) throws IOException {
        return CaptureFormat.of(path) == CaptureFormat.PCAPNG ? CaptureWriter.pcapng(out) : CaptureWriter.pcap(out);
    }

    /** A symbolic link stays, and leads to the new recording. */
    private static Path setAside(Path path) throws IOException {
        Path earlier = Files.isSymbolicLink(path) ? path.toRealPath() : path;
        String name = earlier.getFileName().toString();
        String stem = FilenameUtils.removeExtension(name);
        for (int number = 1; ; number++) {
            Path kept = earlier.resolveSibling(stem + "." + number + name.substring(stem.length()));
            if (!Files.exists(kept, LinkOption.NOFOLLOW_LINKS)) {
                return Files.move(earlier, kept);
            }
        }
    }

    /** Finishes the file, and fails if it lacks anything. */
    @Override
    public void close() throws IOException {
        try (file;
                queue) {
            node.finish();
        }
        queue.requireComplete();
    }
}
