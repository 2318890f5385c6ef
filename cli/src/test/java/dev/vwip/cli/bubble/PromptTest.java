package dev.vwip.cli.bubble;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Vwip;
import dev.vwip.testkit.TestFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Types at the shell in a real pseudo-terminal, and reads the screen that tmux makes of its output. */
@Timeout(300)
class PromptTest {
    private static final String PROMPT = "guest@bubble>";

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws Exception {
        String shell = Vwip.process("bubble", "shell").command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        Path script = Files.writeString(
                folder.resolve("run"),
                "trap : INT\nXDG_STATE_HOME='" + folder + "' NO_COLOR= " + shell
                        + "\necho \"status $?\"\nread -r line\n");
        tmux(
                "new-session",
                "-d",
                "-x",
                "120",
                "-y",
                "50",
                "-c",
                TestFiles.testdata("schemas").toString(),
                "sh",
                script.toString());
        awaitLastLine(PROMPT);
    }

    @AfterEach
    void stop() throws Exception {
        tmux("kill-server");
    }

    @Test
    void aSession() throws Exception {
        completesAndKeepsJsonWhole();
        printsEventsAboveTheLine();
        cancelsOnlyTheCommand();
        showsALiveMap();
        keepsSecretsOutOfTheHistory();
    }

    @Test
    void sigtermEndsItInGoodOrder() throws Exception {
        Path capture = folder.resolve("a.pcap");
        type("record " + capture + "\n");
        await("recording to");
        awaitLastLine(PROMPT);
        long pane = Long.parseLong(tmux("display", "-p", "#{pane_pid}").strip());
        ProcessHandle.of(pane).orElseThrow().children().forEach(ProcessHandle::destroy);
        assertThat(await("status ")).contains("status 0").doesNotContain("Exception");
        assertThat(Vwip.run("capture", "decode", capture).out()).contains("LEAVE_REQUEST");
    }

    private void completesAndKeepsJsonWhole() throws Exception {
        type("inj\tcrate --sch\tpr\t--set na\tCrate --set me\tm --set data={\"a\":\"b\\\\c\\\"!! !x\"}\n");
        await("injected crate");
        type("exa\tcr\t\n");
        await("data  {\"a\":\"b\\\\c\\\"!! !x\"}");
        assertThat(tmux("capture-pane", "-p", "-e")).containsPattern("\033\\[34mexamine");
    }

    private void printsEventsAboveTheLine() throws Exception {
        type("as bob {\n");
        awaitLastLine(">");
        type("every 200ms say tick $i\n} &\n");
        await("started job 1");
        type("echo half a");
        await("bob says: tick 5");
        awaitLastLine(PROMPT + " echo half a");
        type(" line\n");
        await("\nhalf a line\n");
        type("stop\n");
    }

    private void cancelsOnlyTheCommand() throws Exception {
        type("repeat {\necho round $i\nwait 1h\n}\n");
        await("round 1");
        type("\003");
        await("cancelled");
        awaitLastLine(PROMPT);
    }

    private void showsALiveMap() throws Exception {
        type("as bob walk --to 4,0,-4 &\n");
        await("started job 2");
        type("map\n");
        await("o bob");
        await("┏━ 0,0,0, 2 objects in view");
        type("q");
        awaitLastLine(PROMPT);
    }

    private void keepsSecretsOutOfTheHistory() throws Exception {
        type("join eve --secret hunter2\n");
        await("join has no option --secret");
        type("join eve --ask-secret\n");
        awaitLastLine("Password for eve:");
        type("sesame\n");
        assertThat(await("eve joined")).doesNotContain("sesame");
        awaitLastLine(PROMPT);
        type("\004");
        await("status 0");
        assertThat(folder.resolve("vwip/history"))
                .content()
                .contains("join eve --ask-secret")
                .doesNotContain("sesame", "hunter2");
    }

    private void type(String keys) throws Exception {
        tmux("send-keys", "-l", "--", keys.replace('\n', '\r'));
    }

    private String await(String text) throws Exception {
        return Served.eventually(() -> tmux("capture-pane", "-p", "-S", "-"), screen -> screen.contains(text));
    }

    private void awaitLastLine(String end) throws Exception {
        Served.eventually(
                () -> tmux("capture-pane", "-p"), screen -> screen.strip().endsWith(end));
    }

    private String tmux(String... words) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                TestFiles.program("tmux"),
                "-u",
                "-f",
                "/dev/null",
                "-S",
                folder.resolve("tmux").toString()));
        command.addAll(List.of(words));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
