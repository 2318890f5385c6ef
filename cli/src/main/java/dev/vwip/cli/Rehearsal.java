package dev.vwip.cli;

import dev.vwip.cli.common.Console;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine;

/** Runs typical commands on the sample files, so that the launcher can archive the classes that they load. */
final class Rehearsal {
    /** An argument that starts with {@code @} is a path below the samples' folder. */
    static final List<String> COMMANDS = List.of(
            "--help",
            "schema validate @schemas/prop.xml",
            "schema validate @schemas --interfaces @interfaces --format json",
            "schema compat @versions/door-1.0.xml @versions/door-2.0.xml",
            "schema show @schemas/avatar.xml",
            "capture decode @captures/story.pcap",
            "capture decode @captures/story.pcap --format jsonl",
            "capture stats @captures/story.pcap",
            "blat validate @models/crate.xml",
            "blat info @models/figure.blat.bz2");

    private Rehearsal() {}

    public static void main(String[] args) {
        Console silent = new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                OutputStream.nullOutputStream(),
                Console.Terminals.NONE);
        for (String command : COMMANDS) {
            Main.run(silent, arguments(command, Path.of(args[0])));
        }
        HelpLayout.leaves(CommandTree.whole(silent)).forEach(CommandLine::getUsageMessage);
    }

    static String[] arguments(String command, Path samples) {
        return Arrays.stream(command.split(" "))
                .map(word -> word.startsWith("@")
                        ? samples.resolve(word.substring(1)).toString()
                        : word)
                .toArray(String[]::new);
    }
}
