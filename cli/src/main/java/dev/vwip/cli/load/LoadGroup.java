package dev.vwip.cli.load;

import picocli.CommandLine.Command;

/** The {@code vwip load} commands. */
@Command(
        name = "load",
        header = "Put scripted crowds on a bubble and measure it.",
        subcommands = {RunCommand.class, MergeCommand.class, CompareCommand.class})
public final class LoadGroup {}
