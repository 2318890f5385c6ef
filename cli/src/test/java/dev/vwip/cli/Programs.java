package dev.vwip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Runs other programs to their end. */
public final class Programs {
    private Programs() {}

    public static ProcessBuilder command(Object... words) {
        return new ProcessBuilder(Arrays.stream(words).map(String::valueOf).toList());
    }

    /** Output goes through files, so that a process left in the background cannot hold the test up. */
    public static Vwip.Result run(ProcessBuilder builder) throws IOException, InterruptedException {
        Path out = Files.createTempFile("vwip", ".out");
        Path err = Files.createTempFile("vwip", ".err");
        Process process = builder.redirectInput(new File("/dev/null"))
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES))
                    .as("%s ends", builder.command())
                    .isTrue();
            return new Vwip.Result(
                    process.exitValue(), Files.readAllBytes(out), new String(Files.readAllBytes(err), UTF_8));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }

    /** Runs a program that must succeed. */
    public static Vwip.Result succeeding(ProcessBuilder builder) throws IOException, InterruptedException {
        Vwip.Result result = run(builder);
        assertThat(result.status())
                .as("%s: %s%s", builder.command(), result.out(), result.err())
                .isZero();
        return result;
    }

    /** Returns the output of a program that must succeed and print nothing on standard error. */
    static String quietly(ProcessBuilder builder) throws IOException, InterruptedException {
        Vwip.Result result = succeeding(builder);
        assertThat(result.err()).as("%s", builder.command()).isEmpty();
        return result.out();
    }
}
