package dev.vwip.cli.blat;

import picocli.CommandLine.Command;

/** The {@code vwip blat} commands. */
@Command(
        name = "blat",
        header = "Import, check, pack, preview and export meshes and animations.",
        description =
                "BLAT is an XML format for an entity's meshes, materials, skeleton and animations, in metres with Y up. A blob is that XML in bzip2, which a bubble serves by its SHA-256. Every command that reads BLAT takes either.",
        subcommands = {
            ImportCommand.class,
            BlatValidateCommand.class,
            InfoCommand.class,
            PackCommand.class,
            UnpackCommand.class,
            PreviewCommand.class,
            ExportCommand.class,
            XsdCommand.class
        })
public final class BlatGroup {}
