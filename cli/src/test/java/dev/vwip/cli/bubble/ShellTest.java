package dev.vwip.cli.bubble;

import static dev.vwip.testkit.TestFiles.testdata;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Vwip;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ShellTest {
    private static final String CRATE = "inject crate --at 3,0,0 --schema " + testdata("schemas/prop.xml")
            + " --set name=Crate --set mesh=crate.blat.bz2\n";

    @TempDir
    Path folder;

    private static Vwip.Result shell(String input, Object... options) {
        return Vwip.pipe(
                input.getBytes(UTF_8),
                Stream.concat(Stream.of("bubble", "shell"), Stream.of(options)).toArray());
    }

    private static String succeeding(String input, Object... options) {
        Vwip.Result result = shell(input, options);
        assertThat(result.err()).isEmpty();
        assertThat(result.status()).isZero();
        return result.out();
    }

    @Test
    void theTourShowsOneParticipantSeeingAnothersChange() {
        assertThat(succeeding("", "--script", testdata("scripts/tour.vw")))
                .startsWith("listening mxp://127.0.0.1:")
                .contains(
                        "validated 1 file: 0 errors",
                        "[guest] ada says: Hello, guest!",
                        "[guest] crate changed: name=\"Open crate\" open=true");
    }

    @Test
    void aPipeHasNoPromptAndStopsAtTheFirstFailure() {
        Vwip.Result result =
                shell("repeat 2 {\r\n  echo $who $i\r\n}\r\n\r\neject nothing\r\necho never", "--var", "who=Ünï");
        assertThat(result.out().lines().skip(1)).containsExactly("Ünï 1", "Ünï 2");
        assertThat(result.err()).isEqualTo("vwip: <stdin>:5: guest sees no object 'nothing'\n");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void aScriptIsCheckedBeforeABubbleStarts() throws IOException {
        Path script = Files.writeString(folder.resolve("a.vw"), "say hello\nsay $nothing\n");
        Vwip.Result result = shell("", "--script", script);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).isEqualTo("vwip: " + script + ":2: the variable $nothing is not set\n");
        assertThat(result.status()).isEqualTo(1);
    }

    @Test
    void theEnvironmentAndUsageHaveTheirOwnStatuses() throws IOException {
        assertThat(shell("", "--script", folder.resolve("missing.vw")).status()).isEqualTo(3);
        try (DatagramSocket taken = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            assertThat(shell("", "--listen", "127.0.0.1:" + taken.getLocalPort())
                            .status())
                    .isEqualTo(3);
            Vwip.Result misnamed = shell("", "mxp://127.0.0.1:" + taken.getLocalPort(), "--name", "ada");
            assertThat(misnamed.err()).contains("--as names the participant");
            assertThat(misnamed.status()).isEqualTo(2);
        }
    }

    @Test
    void aRecordingOfALocalBubbleDecodesWithItsSchema() {
        Path capture = folder.resolve("a.pcapng");
        succeeding("record " + capture + "\n" + CRATE);
        assertThat(Vwip.run("capture", "decode", capture, "--format", "jsonl").out())
                .contains("\"name\":\"Crate\"");
    }

    @Test
    void fetchesAMeshFromTheBubble() throws Exception {
        Path script =
                Files.writeString(folder.resolve("a.vw"), CRATE + "fetch crate --output " + folder.resolve("got"));
        ProcessBuilder shell = Vwip.process(
                "bubble", "shell", "--http", "127.0.0.1:0", "--assets", testdata("models"), "--script", script);
        shell.environment().put("XDG_CACHE_HOME", folder.toString());
        Process process = shell.redirectErrorStream(true).start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).contains("fetched crate.blat.bz2");
        assertThat(process.waitFor()).isZero();
        assertThat(folder.resolve("got")).hasSameBinaryContentAs(testdata("models/crate.blat.bz2"));
    }

    @Test
    void aServersScriptFurnishesABubbleThatHasUsers() throws Exception {
        Path users = folder.resolve("users.txt");
        Path secret = Files.writeString(folder.resolve("secret"), "sesame\r\n");
        Path capture = folder.resolve("a.pcap");
        Vwip.pipe("sesame".getBytes(UTF_8), "bubble", "user", "add", users, "ada");
        Path script =
                Files.writeString(folder.resolve("a.vw"), "answer creak\n" + CRATE + "as guard every 50ms say halt &");
        try (Served served = new Served("--users", users, "--script", script)) {
            assertThat(shell("", served.url, "--as", "server").err()).contains("unauthorized", "--ask-secret");
            String visit = "record " + capture
                    + "\nexpect crate name=Crate --within 1m\ninteract crate open\nexpect --say halt --from guard --within 1m\nparticipants";
            assertThat(succeeding(
                            visit,
                            served.url,
                            "--as",
                            "ada",
                            "--secret-file",
                            secret,
                            "--plain",
                            "--schema",
                            testdata("schemas/prop.xml")))
                    .contains("crate answers: creak", "\nserver ");
            assertThat(served.stop()).isZero();
        }
        assertThat(Vwip.run("capture", "decode", capture).out()).contains("INTERACT_RESPONSE", "LEAVE_REQUEST");
    }

    @Test
    void aServersScriptCanEndIt() throws IOException {
        Path script = folder.resolve("a.vw");
        for (Map.Entry<String, Integer> last :
                Map.of("quit", 0, "eject nothing", 1, "eject nothing &", 1).entrySet()) {
            Files.writeString(script, "inject box\n" + last.getKey());
            Vwip.Result result = Vwip.run("bubble", "serve", "--listen", "127.0.0.1:0", "--script", script);
            assertThat(result.status()).as(result.err()).isEqualTo(last.getValue());
            assertThat(result.err().contains(script + ":2: server sees no object"))
                    .isEqualTo(last.getValue() == 1);
        }
    }
}
