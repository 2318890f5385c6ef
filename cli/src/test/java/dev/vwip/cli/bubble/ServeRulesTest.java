package dev.vwip.cli.bubble;

import static dev.vwip.testkit.TestFiles.testdata;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Vwip;
import dev.vwip.testkit.PluginJars;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class ServeRulesTest {
    @TempDir
    Path folder;

    private static Vwip.Result shell(Served bubble, String input, Object... options) {
        return Vwip.pipe(
                input.getBytes(UTF_8),
                Stream.concat(Stream.of("bubble", "shell", bubble.url), Stream.of(options))
                        .toArray());
    }

    @Test
    void aDaemonsCorrectionHolds() throws Exception {
        Path users = folder.resolve("users.txt");
        for (String[] user : new String[][] {{"ada", "participant"}, {"janitor", "daemon"}}) {
            assertThat(Vwip.pipe("pw\n".getBytes(UTF_8), "bubble", "user", "add", users, user[0], "--role", user[1])
                            .status())
                    .isZero();
        }
        try (Served bubble = new Served("--users", users)) {
            Vwip.Result result = shell(
                    bubble,
                    "",
                    "--as",
                    "ada",
                    "--secret-file",
                    Files.writeString(folder.resolve("secret"), "pw"),
                    "--script",
                    testdata("scripts/correction.vw"));

            assertThat(result.err()).isEmpty();
            assertThat(result.status()).isZero();
        }
    }

    @Test
    void theShopAndTheBuiltInLimitsWorkFromTheCommandLine() throws Exception {
        try (Served bubble = new Served(
                "--plugin", PluginJars.shop(folder), "--max-speed", 5, "--own-component", "rank", "--http", 0)) {
            Vwip.Result result = shell(bubble, """
                    interact shop buy sword
                    expect sword
                    inject pole --attach me --offset 0,0,-2
                    modify sword --attach pole
                    move --to 500,0,0
                    expect me --at 0,0,0 --within 30s
                    move --to 3,0,0 --facing 90
                    expect pole --at 1,0,0 --within 30s
                    expect sword --at 3,0,0 --within 30s
                    metadata set me rank 1
                    """);

            assertThat(result.out()).contains("40 coins");
            assertThat(result.out() + result.err()).contains("nothing moves faster than 5 m/s");
            assertThat(result.err()).contains("<stdin>:10: ", "only the bubble writes 'rank'");
            assertThat(bubble.get("/world").body()).contains("\"sword\":2").doesNotContain("till");
        }
    }

    @Test
    void aPurchaseSurvivesAKillWhole() throws Exception {
        Object[] options = {"--plugin", PluginJars.shop(folder), "--data", folder.resolve("data")};
        try (Served killed = new Served(options)) {
            assertThat(shell(killed, "interact shop buy sword", "--as", "ada").out())
                    .contains("40 coins");
            killed.kill();
        }
        try (Served bubble = new Served(options)) {
            Vwip.Result result = shell(
                    bubble, "interact shop balance\nexpect shop stock.sword=2\nmodify sword --at 1,0,0", "--as", "ada");

            assertThat(result.err()).isEmpty();
            assertThat(result.out()).contains("40 coins", "modified sword");
        }
    }
}
