package dev.vwip.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles all the sources in a folder, where a warning is an error, and runs the result. */
final class Toolchains {
    private Toolchains() {}

    /** A file of this package's test resources. */
    static byte[] resource(String name) throws IOException {
        try (InputStream in = Toolchains.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }

    static URLClassLoader java(Path folder) throws IOException {
        String flags = "-proc:none -Xlint:all,-path,-classfile -Xdoclint:all,-missing -Werror -encoding US-ASCII -cp";
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        List<String> command = command(flags, List.of(System.getProperty("java.class.path")), sources(folder, ".java"));
        int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, command.toArray(String[]::new));
        assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Toolchains.class.getClassLoader());
    }

    /** Returns the lines that the module {@code main} prints, when it reads those that are given. */
    static List<String> typeScript(Path folder, String main, List<String> input) throws Exception {
        Path tsc = TestFiles.ROOT.resolve(".ci/node_modules/typescript/bin/tsc");
        assumeTrue(
                Files.exists(tsc) || System.getenv("CI") != null, "TypeScript is not installed: .ci/run installs it");
        String flags = "--strict --noUnusedLocals --target es2020 --lib es2020 --module node16";
        run(
                folder,
                List.of(),
                command(
                        TestFiles.program("node"),
                        List.of(tsc.toString()),
                        command(flags, List.of(), sources(folder, ".ts"))));
        return run(folder, input, List.of("node", main + ".js"));
    }

    static List<String> cSharp(Path folder, List<String> input) throws Exception {
        String flags = " -langversion:6 -checked+ -warnaserror -doc:main.xml -nowarn:1591 -out:main.exe";
        run(folder, List.of(), command(TestFiles.program("mcs") + flags, List.of(), sources(folder, ".cs")));
        return run(folder, input, List.of(TestFiles.program("mono"), "main.exe"));
    }

    private static List<String> sources(Path folder, String extension) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(Path::toString)
                    .filter(name -> name.endsWith(extension))
                    .toList();
        }
    }

    private static List<String> command(String words, List<String> more, List<String> last) {
        return Stream.of(List.of(words.split(" ")), more, last)
                .flatMap(List::stream)
                .toList();
    }

    private static List<String> run(Path folder, List<String> input, List<String> command) throws Exception {
        Path output = folder.resolve("output.txt");
        int status = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(Files.write(folder.resolve("input.txt"), input).toFile())
                .redirectOutput(output.toFile())
                .redirectErrorStream(true)
                .start()
                .waitFor();
        List<String> lines = Files.readAllLines(output);
        assertThat(status)
                .as(String.join("\n", lines.subList(Math.max(0, lines.size() - 30), lines.size())))
                .isZero();
        return lines;
    }
}
