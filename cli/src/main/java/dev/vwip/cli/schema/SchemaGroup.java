package dev.vwip.cli.schema;

import picocli.CommandLine.Command;

/** The {@code vwip schema} commands. */
@Command(
        name = "schema",
        header = "Validate, compare, compile and use entity schemas.",
        subcommands = {
            ValidateCommand.class,
            CompatCommand.class,
            FormatCommand.class,
            CompileCommand.class,
            GenerateCommand.class,
            ShowCommand.class,
            EncodePayloadCommand.class,
            DecodePayloadCommand.class
        })
public final class SchemaGroup {}
