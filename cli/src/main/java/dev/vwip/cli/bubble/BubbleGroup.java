package dev.vwip.cli.bubble;

import picocli.CommandLine.Command;

/** The {@code vwip bubble} commands. */
@Command(
        name = "bubble",
        header = "Run a bubble, or explore one from a shell.",
        subcommands = {ServeCommand.class, GridCommand.class, ShellCommand.class, UserGroup.class, DataGroup.class})
public final class BubbleGroup {}
