package dev.vwip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.cli.common.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs the command line from a test. Arguments are turned into strings. */
public final class Vwip {
    private Vwip() {}

    /** What a command left behind. */
    public record Result(int status, byte[] bytes, String err) {
        public String out() {
            return new String(bytes, UTF_8);
        }
    }

    /** Runs in this process, with nothing on standard input. */
    public static Result run(Object... args) {
        return pipe(new byte[0], args);
    }

    /** Runs in this process. */
    public static Result pipe(byte[] input, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(new ByteArrayInputStream(input), out, err, Console.Terminals.NONE);
        int status = Main.run(console, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Result(status, out.toByteArray(), err.toString(UTF_8));
    }

    /** Prepares a process of its own. */
    public static ProcessBuilder process(Object... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Arrays.stream(args).map(String::valueOf).forEach(command::add);
        return new ProcessBuilder(command);
    }
}
