package dev.vwip.cli.load;

import dev.vwip.load.Shard;
import dev.vwip.load.Threshold;
import dev.vwip.load.scenario.BubbleUrl;
import dev.vwip.load.scenario.Quantities;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import picocli.CommandLine.ITypeConverter;

/** Reads the values of options. */
final class Converters {
    private Converters() {}

    static final class ToShare implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return Quantities.share(text);
        }
    }

    static final class ToThreshold implements ITypeConverter<Threshold> {
        @Override
        public Threshold convert(String text) {
            return Threshold.parse(text);
        }
    }

    static final class ToShard implements ITypeConverter<Shard> {
        @Override
        public Shard convert(String text) {
            return Shard.parse(text);
        }
    }

    static final class ToTolerance implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return Quantities.tolerance(text);
        }
    }

    static final class ToUrl implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            var unused = BubbleUrl.parse(text);
            return text;
        }
    }

    static final class ToMoment implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            try {
                return text.matches("@?\\d{1,15}")
                        ? Instant.ofEpochSecond(Long.parseLong(text.replace("@", "")))
                        : OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
            } catch (DateTimeParseException e) {
                throw new IllegalArgumentException(
                        "'" + text
                                + "' is not a moment with its time zone, such as 2027-01-31T02:00:00Z, or seconds since 1970",
                        e);
            }
        }
    }
}
