package dev.vwip.cli.capture;

import dev.vwip.capture.CaptureFormat;
import dev.vwip.capture.CaptureWriter;
import dev.vwip.cli.common.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

    /** What is written into a capture, and its result. */
    @FunctionalInterface
    interface Content<T> {
        T writeTo(CaptureWriter out) throws IOException;
    }

    /** Writes a capture of many datagrams, whole or not at all. */
    <T> T write(Console console, CommandLine command, Content<T> content) throws IOException {
        CaptureFormat chosen = format(console, command);
        if (chosen == CaptureFormat.DAT) {
            throw new ParameterException(command, "a .dat file holds one datagram; write pcap or pcapng");
        }
        List<T> result = new ArrayList<>();
        console.write(file, out -> {
            result.add(content.writeTo(
                    chosen == CaptureFormat.PCAP ? CaptureWriter.pcap(out) : CaptureWriter.pcapng(out)));
            out.flush();
        });
        return result.get(0);
    }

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
