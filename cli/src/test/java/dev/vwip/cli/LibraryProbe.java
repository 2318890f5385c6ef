package dev.vwip.cli;

import static dev.vwip.testkit.TestFiles.ROOT;
import static dev.vwip.testkit.TestFiles.testdata;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.spi.ToolProvider;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Compiles and runs the program in {@code library-user}, as a user of the library would. */
final class LibraryProbe {
    static final Path MODULE_INFO = ROOT.resolve("cli/src/test/resources/library-user/module-info.java");
    static final Path SOURCE = MODULE_INFO.resolveSibling("user/LibraryUser.java");
    static final String MAIN_CLASS = "user.LibraryUser";

    private LibraryProbe() {}

    static void javac(Object... args) {
        String[] words = Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, words))
                .as("javac's status")
                .isZero();
    }

    /** Runs {@code java} with these options, the last of which names the program, and checks that all of it works. */
    static void run(Path scratch, Path plugin, Object... options) throws IOException, InterruptedException {
        List<Object> java = new ArrayList<>();
        Collections.addAll(java, Path.of(System.getProperty("java.home"), "bin", "java"), "-XX:TieredStopAtLevel=1");
        Collections.addAll(java, options);
        Collections.addAll(java, testdata(""), plugin);
        for (String format : List.of(CompressorStreamFactory.XZ, CompressorStreamFactory.ZSTANDARD)) {
            Path capture = scratch.resolve("story.pcap." + format);
            try (OutputStream out = new CompressorStreamFactory()
                    .createCompressorOutputStream(format, Files.newOutputStream(capture))) {
                Files.copy(testdata("captures/story.pcap"), out);
            }
            java.add(capture);
        }
        assertThat(Programs.succeeding(Programs.command(java.toArray())).out()).isEqualToNormalizingNewlines("""
                codec: {"name":"Crate","mesh":"crate.blat.bz2"}
                script: {"health":100}
                metrics: true
                report: true
                model: PNG
                capture: 136
                capture: 136
                """);
    }
}
