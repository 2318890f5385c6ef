package dev.vwip.cli.blat;

import dev.vwip.blat.Blat;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "xsd",
        header = "Print the XML Schema of BLAT.",
        description =
                "An editor can complete and check BLAT with it. Counts, indices and cycles are beyond XML Schema: vwip blat validate checks those.",
        footerHeading = "%nExamples:%n",
        footer = "  vwip blat xsd > blat-1.xsd")
final class XsdCommand implements Callable<Integer> {
    private final Console console;

    XsdCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Blat.writeXsd(console.out());
        return Exit.OK;
    }
}
