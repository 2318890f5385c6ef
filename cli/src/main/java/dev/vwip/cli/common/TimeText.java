package dev.vwip.cli.common;

import dev.vwip.io.text.Durations;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;

/** Reads a length of time from the command line. */
public final class TimeText implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
        return Durations.parse(text);
    }
}
