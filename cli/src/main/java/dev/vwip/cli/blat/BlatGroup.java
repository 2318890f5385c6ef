package dev.vwip.cli.blat;

import picocli.CommandLine.Command;

/** The {@code vwip blat} commands. */
@Command(
        name = "blat",
        header = "Import, check, pack, preview and export meshes and animations.",
        subcommands = {})
public final class BlatGroup {}
