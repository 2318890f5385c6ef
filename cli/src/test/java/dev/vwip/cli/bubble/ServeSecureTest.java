package dev.vwip.cli.bubble;

import static dev.vwip.cli.bubble.Served.eventually;
import static dev.vwip.testkit.TestFiles.testdata;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Vwip;
import dev.vwip.testkit.TestCertificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
class ServeSecureTest {
    @TempDir
    Path scratch;

    private TestCertificate own;
    private Path quit;

    @BeforeEach
    void make() throws Exception {
        own = TestCertificate.selfSigned(scratch, TestCertificate.localhost());
        quit = Files.writeString(scratch.resolve("quit.vw"), "quit");
    }

    private static Object[] join(List<Object> first, Object... more) {
        return Stream.concat(first.stream(), Stream.of(more)).toArray();
    }

    private Served served(Object... more) throws IOException {
        return new Served(
                join(List.of("--listen-secure", 0, "--certificate", own.certificate(), "--key", own.key()), more));
    }

    private Vwip.Result serveBriefly(Object... options) {
        return Vwip.run(join(List.of("bubble", "serve", "--script", quit), options));
    }

    private List<List<Object>> clientsOf(String url) {
        return List.of(
                List.of("bubble", "shell", url, "--script", quit),
                List.of("load", "run", url, "--participants", 3, "--warm-up", "0", "--duration", "500ms"),
                List.of("capture", "replay", testdata("captures/story.pcap"), url, "--speed", "max"));
    }

    @Test
    void everyClientWorksOnceItTrustsTheCertificateAndTheRecordingCanBeRead() throws Exception {
        Path recording = scratch.resolve("session.pcap");
        Path assets = Files.createDirectory(scratch.resolve("assets"));
        try (Served bubble = served("--record", recording, "--http", 0, "--assets", assets)) {
            assertThat(bubble.secure).matches("mxps://127.0.0.1:\\d+/" + bubble.url.bubble());
            assertThat(bubble.http).hasScheme("https");
            for (List<Object> client : clientsOf(bubble.secure)) {
                Vwip.Result wary = Vwip.run(client.toArray());
                assertThat(wary.err()).containsPattern("vwip: .*mxps://127.0.0.1:\\d+: its certificate is not trusted");
                assertThat(wary.status()).isEqualTo(3);

                Vwip.Result trusting = Vwip.run(join(client, "--trust", own.certificate()));
                assertThat(trusting.status()).as("%s", trusting).isZero();
            }
            assertThat(bubble.stop()).isZero();
            assertThat(bubble.log()).doesNotContain("Exception", "do not fit");
        }
        assertThat(Vwip.run("capture", "decode", recording).out()).contains("JOIN_REQUEST", "guest");
    }

    @Test
    void anAvatarCrossesACertifiedLinkBetweenProcesses() throws Exception {
        try (Served east = served("--range", 100, "--name", "east", "--trust-links", own.certificate());
                Served west =
                        served("--range", 100, "--trust", own.certificate(), "--link", east.secure + "@150,0,0")) {
            eventually(west::log, log -> log.contains("linked to east"));
            byte[] script = "move --to 120,0,0\nsleep 3s\n".getBytes(UTF_8);

            Vwip.Result shell = Vwip.pipe(script, "bubble", "shell", west.secure, "--trust", own.certificate());

            assertThat(shell.status()).as("%s", shell).isZero();
            assertThat(east.log()).contains("guest joined");
        }
    }

    @Test
    void passwordsOnAPlainAddressBeyondLoopbackAreWarnedOf() {
        Path users = testdata("frozen/users.txt");
        assertThat(serveBriefly("--listen", "0.0.0.0:0", "--users", users).err())
                .contains("the passwords of --users cross the network in the clear");
        assertThat(serveBriefly("--listen", 0, "--users", users).err()).doesNotContain("encrypted");
    }

    @Test
    void aWrongKeyStopsItAndAnExpiredCertificateIsWarnedOf() throws Exception {
        TestCertificate old = TestCertificate.selfSigned(scratch, TestCertificate.expired());
        Vwip.Result wrong = serveBriefly(
                "--listen", 0, "--listen-secure", 0, "--certificate", old.certificate(), "--key", own.key());
        assertThat(wrong.err())
                .isEqualTo("vwip: " + own.key() + " is not the key of the certificate in " + old.certificate() + "\n");
        assertThat(wrong.status()).isEqualTo(1);

        assertThat(serveBriefly(
                                "--listen",
                                0,
                                "--listen-secure",
                                0,
                                "--certificate",
                                old.certificate(),
                                "--key",
                                old.key())
                        .err())
                .contains("the certificate expired at 2021-01-01T00:00:00Z, so peers will refuse it");
    }

    @Test
    void aPlainBubbleLoadsNothingOfQuic() throws Exception {
        ProcessBuilder serve =
                Vwip.process("bubble", "serve", "--listen", 0, "--script", quit).redirectErrorStream(true);
        serve.command().add(1, "-Xlog:class+load");

        assertThat(serve.start().inputReader().lines().filter(line -> line.contains("io.netty.")))
                .isNotEmpty()
                .noneMatch(line -> line.matches(".*\\.quic\\.(Quic|Quiche|BoringSSL) .*"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bubble serve --listen-secure 0                         | --listen-secure needs --certificate and --key
            bubble serve --listen-secure 0 --key k                 | --certificate and --key go together
            bubble serve --certificate c --key k                   | --certificate encrypts nothing
            bubble serve --trust-links c                           | --trust-links needs --listen-secure
            bubble serve --secure-url mxps://localhost             | --secure-url needs
            capture record mxps://127.0.0.1 --listen 0 -o a.pcap   | a proxy cannot read mxps://
            """)
    void optionsThatWouldEncryptNothingAreRefused(String command, String complaint) {
        Vwip.Result result = Vwip.run((Object[]) command.split(" "));
        assertThat(result.err()).contains(complaint);
        assertThat(result.status()).isEqualTo(2);
    }
}
