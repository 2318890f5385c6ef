package dev.vwip.cli.load;

import dev.vwip.load.Shard;
import dev.vwip.load.Threshold;
import dev.vwip.load.scenario.Quantities;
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
}
