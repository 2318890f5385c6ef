package dev.vwip.cli.capture;

import dev.vwip.capture.CaptureFormat;
import dev.vwip.cli.common.Console;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Where a capture is written, and in which format. */
final class OutputOptions {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "The capture to write, or - for standard output. The end of its name gives its format.")
    private Path file;

    @Option(
            names = "--as",
            paramLabel = "pcap|pcapng|dat",
            description = "The format, where the name does not give it. The default is pcap.")
    private @Nullable CaptureFormat format;

    Path file() {
        return file;
    }

    CaptureFormat format(Console console, CommandLine command) {
        if (Console.isStandard(file) && console.terminals().out()) {
            throw new ParameterException(command, "a capture is not written to a terminal; name a file or use a pipe");
        }
        if (file.toString().matches("(?is).*\\.(gz|bz2|xz|zst|lz4)")) {
            throw new ParameterException(
                    command, "captures are written uncompressed; pipe `-o -` through a compressor");
        }
        return format != null ? format : CaptureFormat.of(file);
    }
}
