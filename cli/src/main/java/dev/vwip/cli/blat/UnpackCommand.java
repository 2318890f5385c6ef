package dev.vwip.cli.blat;

import dev.vwip.blat.Blat;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "unpack",
        header = "Expand a blob to the XML that was packed.",
        description =
                "Reads every bzip2 stream in the blob, as bzip2 -d does, and does not check the XML. A blob that is cut, corrupt or expands past the limit is an error, and leaves no output file.",
        footerHeading = "%nExamples:%n",
        footer = {"  vwip blat unpack crate.blat.bz2 -o crate.xml", "  vwip blat unpack crate.blat.bz2 | less"})
final class UnpackCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "BLOB", description = "The blob, or - for standard input.")
    private Path blob;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.xml",
            description = "The file to write. Default: standard output.")
    private Path output = Path.of("-");

    UnpackCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        try (InputStream in = console.open(blob)) {
            console.write(output, out -> Blat.unpack(in, blob.toString(), out));
        }
        return Exit.OK;
    }
}
