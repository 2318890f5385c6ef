package dev.vwip.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleConfig;
import dev.vwip.capture.CaptureReader;
import dev.vwip.capture.RecordingNode;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.JoinOptions;
import dev.vwip.participant.Participant;
import dev.vwip.participant.RefusedException;
import dev.vwip.script.Script;
import dev.vwip.testkit.TestFiles;
import dev.vwip.transport.Node;
import dev.vwip.wire.MxpUrl;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ShellHostTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final Network network = Network.open();
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
    private final Bubble bubble = new Bubble(new BubbleConfig());
    private final RecordingNode recorder = new RecordingNode(bubble);
    private final ShellHost.Settings settings = settings(recorder, bubble);

    @TempDir
    Path scratch;

    ShellHostTest() throws IOException {}

    private ShellHost.Settings settings(Node node, Bubble served) throws IOException {
        return new ShellHost.Settings(
                MxpUrl.of(network.listen(ANY_PORT, node).address(), served.id()), (tone, line) -> lines.add(line));
    }

    @AfterEach
    void close() {
        network.close();
    }

    private void run(ShellHost host, String script) throws IOException {
        Network.await(Script.parse(script, "test", 1, scratch).run(host));
    }

    private static String messages(Path capture) throws IOException {
        List<String> messages = new ArrayList<>();
        try (InputStream in = Files.newInputStream(capture)) {
            assertThat(new CaptureReader()
                            .read(in, message -> messages.add(message.toString()))
                            .sound())
                    .isTrue();
        }
        return messages.toString();
    }

    @ParameterizedTest
    @CsvSource({"a.pcap, d4c3b2a1, false", "a.pcapng, 0a0d0d0a, true", "A.PCAPNG, 0a0d0d0a, false"})
    void aRecordingHasTheFormatOfItsNameAndAParticipantsWholeVisit(String name, String magic, boolean local)
            throws IOException {
        Path file = scratch.resolve(name);
        try (ShellHost host = ShellHost.join(local ? settings.local(bubble, recorder) : settings, "ada")) {
            host.startRecording(file);
            Network.await(Network.await(host.join(JoinOptions.as("bob"), Optional.empty()))
                    .leave());
            assertThat(file).doesNotExist();
            assertThat(host.stopRecording()).contains(file);
            assertThat(host.stopRecording()).isEmpty();
            assertThat(host.localBubble().isPresent()).isEqualTo(local);
        }
        assertThat(HexFormat.of().formatHex(Files.readAllBytes(file), 0, 4)).isEqualTo(magic);
        assertThat(messages(file)).contains("JoinRequest", "LeaveRequest");
    }

    @Test
    void aRecordingCannotBeADatFile() throws IOException {
        try (ShellHost host = ShellHost.join(settings, "ada")) {
            assertThatThrownBy(() -> host.startRecording(scratch.resolve("a.dat")))
                    .isInstanceOf(BadInputException.class);
        }
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void aParticipantThatHasLeftIsForgotten() throws Exception {
        try (ShellHost host = ShellHost.join(settings, "ada")) {
            WeakReference<Participant> bob = visit(host);
            for (int i = 0; i < 50 && bob.get() != null; i++) {
                System.gc();
                Thread.sleep(50);
            }
            assertThat(bob.get()).isNull();
        }
    }

    private static WeakReference<Participant> visit(ShellHost host) throws IOException {
        Participant bob = Network.await(host.join(JoinOptions.as("bob"), Optional.empty()));
        Network.await(bob.leave());
        return new WeakReference<>(bob);
    }

    @Test
    void aScriptRunsInRealTimeWithItsVariablesAndClosingTakesLeave() throws IOException {
        try (ShellHost host = ShellHost.join(settings.seed(7).variables(Map.of("what", "crate")), "ada")) {
            run(host, "inject $what\nsleep 20ms\nobjects");
            assertThat(host.participant().find("crate")).isPresent();
            assertThat(host.seed()).isEqualTo(7);
            assertThat(Network.await(host.resolve(MxpUrl.parse("mxp://127.0.0.1:7"))))
                    .isEqualTo(new InetSocketAddress(InetAddress.getLoopbackAddress(), 7));
            assertThatThrownBy(() -> Network.await(host.fetch("", "crate.blat", false)))
                    .hasMessage("the bubble announces no asset address");
        }
        assertThat(lines).anyMatch(line -> line.contains("crate"));
        assertThat(bubble.status().participants()).isEmpty();
    }

    @Test
    void theUsersFileIsReadForEachJoin() throws IOException {
        Path users = Files.copy(TestFiles.testdata("frozen/users.txt"), scratch.resolve("users"));
        try (PasswordChecks passwords = PasswordChecks.open(users, lines::add)) {
            Bubble guarded = new Bubble(new BubbleConfig().authenticator(passwords));
            ShellHost.Settings janitor = settings(guarded, guarded).secret("sweep");
            try (ShellHost host = ShellHost.join(janitor, "janitor")) {
                assertThat(guarded.status().participants()).singleElement().matches(member -> member.daemon());
                Files.delete(users);
                assertThatThrownBy(() -> Network.await(host.join(JoinOptions.as("ada"), Optional.of("lovelace"))))
                        .isInstanceOf(RefusedException.class);
                assertThatThrownBy(() -> ShellHost.join(janitor, "janitor")).isInstanceOf(RefusedException.class);
            }
        }
        assertThat(lines).anyMatch(line -> line.startsWith("nobody can join, because the users file cannot be read"));
    }
}
