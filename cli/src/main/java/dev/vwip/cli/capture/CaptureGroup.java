package dev.vwip.cli.capture;

import picocli.CommandLine.Command;

/** The {@code vwip capture} commands. */
@Command(
        name = "capture",
        header = "Decode, investigate, edit, record and replay packet captures.",
        subcommands = {
            CaptureDecodeCommand.class,
            StatsCommand.class,
            StateCommand.class,
            CaptureDiffCommand.class,
            CutCommand.class,
            AnonymiseCommand.class,
            ScenarioCommand.class,
            ViewCommand.class,
            CaptureEncodeCommand.class,
            ReplayCommand.class,
            RecordCommand.class,
            DissectorCommand.class
        })
public final class CaptureGroup {}
