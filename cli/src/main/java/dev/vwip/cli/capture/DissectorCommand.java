package dev.vwip.cli.capture;

import dev.vwip.capture.LuaDissector;
import dev.vwip.cli.common.Console;
import dev.vwip.cli.common.Exit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code vwip capture dissector}. */
@Command(
        name = "dissector",
        header = "Write a Wireshark dissector for MXP.",
        description = {
            "The Lua script covers MXP 0.5 and vwip's extension, and is made from the same layouts as vwip's own"
                    + " decoder. Its fields are named after the JSON keys: mxp.type, mxp.object.name, mxp.location.x."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  vwip capture dissector -o mxp.lua",
            "  tshark -X lua_script:mxp.lua -r session.pcap -Y 'mxp.failure_code > 0'"
        })
final class DissectorCommand implements Callable<Integer> {
    private final Console console;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The script to write, or - for standard output.")
    private Path file;

    DissectorCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        console.write(file, LuaDissector::write);
        return Exit.OK;
    }
}
