package dev.vwip.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.vwip.capture.RecordingNode;
import dev.vwip.testkit.TestFiles;
import dev.vwip.transport.Node;
import dev.vwip.transport.Outbox;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ServerRecordingTest {
    private static final InetSocketAddress PEER = new InetSocketAddress(InetAddress.getLoopbackAddress(), 4000);
    private static final int FILE_HEADER_BYTES = 24;

    /** pcap's record header, Ethernet, IPv4, UDP, and the payload. */
    private static final int RECORD_BYTES = 16 + 14 + 20 + 8 + 1000;

    private final BlockingQueue<String> log = new LinkedBlockingQueue<>();
    private final RecordingNode node = new RecordingNode(new Node() {
        @Override
        public void receive(InetSocketAddress from, byte[] datagram, int length, long nowNanos) {}

        @Override
        public long poll(long nowNanos, Outbox out) {
            return NEVER;
        }
    });

    @TempDir
    Path scratch;

    private void receive(int count) {
        for (int i = 0; i < count; i++) {
            node.receive(PEER, new byte[1000], 1000, i);
        }
    }

    @Test
    void everyEarlierRecordingIsKept() throws IOException {
        Path file = scratch.resolve("west.pcap");
        for (int datagrams = 1; datagrams <= 3; datagrams++) {
            ServerRecording recording = ServerRecording.start(file, node, log::add);
            receive(datagrams);
            recording.close();
        }
        assertThat(scratch.resolve("west.1.pcap")).hasSize(FILE_HEADER_BYTES + RECORD_BYTES);
        assertThat(scratch.resolve("west.2.pcap")).hasSize(FILE_HEADER_BYTES + 2 * RECORD_BYTES);
        assertThat(file).hasSize(FILE_HEADER_BYTES + 3 * RECORD_BYTES);
        assertThat(log)
                .containsExactly(
                        "the earlier recording is kept as " + scratch.resolve("west.1.pcap"),
                        "the earlier recording is kept as " + scratch.resolve("west.2.pcap"));
    }

    /** A named pipe stands for a disk that the test can stall or break. */
    private Path pipe() throws Exception {
        Path pipe = scratch.resolve("pipe.pcap");
        assertThat(new ProcessBuilder(TestFiles.program("mkfifo"), pipe.toString())
                        .start()
                        .waitFor())
                .isZero();
        return pipe;
    }

    private static <T> FutureTask<T> aside(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    @Test
    void aStalledFileHoldsNoNodeUpAndWhatItLacksIsCounted() throws Exception {
        Path pipe = pipe();
        FutureTask<InputStream> opened = aside(() -> Files.newInputStream(pipe));
        ServerRecording recording = ServerRecording.start(pipe, node, log::add);
        int sent = WriteBehindStream.MAX_WAITING_BYTES / RECORD_BYTES + 1000;

        receive(sent);

        assertThat(log)
                .containsExactly(pipe + " is written too slowly, so datagrams are being left out of the recording");
        try (InputStream in = opened.get()) {
            FutureTask<Long> read = aside(() -> in.transferTo(OutputStream.nullOutputStream()));
            Throwable failure = catchThrowable(recording::close);
            long bytes = read.get() - FILE_HEADER_BYTES;
            assertThat(bytes % RECORD_BYTES).isZero();
            assertThat(failure).hasMessageEndingWith("lacks " + (sent - bytes / RECORD_BYTES) + " datagrams");
        }
    }

    @Test
    void aWriteThatFailsIsLoggedWhenItHappensAndThrownAtTheEnd() throws Exception {
        Path pipe = pipe();
        FutureTask<InputStream> opened = aside(() -> Files.newInputStream(pipe));
        ServerRecording recording = ServerRecording.start(pipe, node, log::add);
        opened.get().close();

        receive(100);

        assertThat(log.take()).startsWith("the recording has ended: " + pipe + ": ");
        receive(100);
        assertThatThrownBy(recording::close).isInstanceOf(IOException.class).hasMessageStartingWith(pipe.toString());
        assertThat(log).isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aDiskThatIsAlreadyFullIsFoundAtTheStart() {
        assertThatThrownBy(() -> ServerRecording.start(Path.of("/dev/full"), node, log::add))
                .hasMessageStartingWith("/dev/full: ");
    }
}
