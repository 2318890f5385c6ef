package dev.vwip.bench.codec;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs {@link CodecBenchmark} in rounds, and prints each contender's best iteration beside ours. A shared machine slows
 * down by half for seconds at a time, which a mean would charge to whoever was running.
 */
public final class CodecComparison {
    private static final int ROUNDS = 3;
    private static final List<String> ALL =
            List.of("vwip", "generated", "protobuf", "dynamic", "avro", "sbe", "vwip-bytes", "sbe-bytes");

    private final Map<String, Double> nanos = new HashMap<>();

    private CodecComparison() {}

    /** The arguments name contenders; with none, all run. */
    public static void main(String[] args) throws RunnerException, IOException {
        List<String> codecs = args.length == 0 ? ALL : List.of(args);
        CodecComparison comparison = new CodecComparison();
        for (int round = 1; round <= ROUNDS; round++) {
            System.err.println("round " + round + " of " + ROUNDS);
            comparison.round(codecs);
        }
        System.out.println("codec       encode ns  vwip is  generated is  decode ns  vwip is  generated is  bytes");
        for (String codec : codecs) {
            comparison.print(codec);
        }
    }

    private void round(List<String> codecs) throws RunnerException {
        OptionsBuilder options = new OptionsBuilder();
        options.include(CodecBenchmark.class.getName()).param("codec", codecs.toArray(String[]::new));
        options.verbosity(VerboseMode.SILENT).shouldFailOnError(true);
        for (RunResult result : new Runner(options.build()).run()) {
            String key = result.getParams().getParam("codec") + " "
                    + result.getPrimaryResult().getLabel();
            nanos.merge(key, result.getPrimaryResult().getStatistics().getMin(), Math::min);
        }
    }

    private void print(String codec) throws IOException {
        CodecBenchmark samples = new CodecBenchmark();
        samples.codec = codec;
        samples.prepare();
        double bytes = Arrays.stream(samples.payloads)
                .mapToInt(payload -> payload.length)
                .average()
                .orElseThrow();
        System.out.printf(
                Locale.ROOT, "%-10s %s %s %6.1f%n", codec, cell(codec, "encode"), cell(codec, "decode"), bytes);
    }

    /** The time, and how many times as fast vwip is, through a state and through generated code. */
    private String cell(String codec, String job) {
        double theirs = nanos.get(codec + " " + job);
        double ours = nanos.getOrDefault((Contender.usesStrings(codec) ? "vwip " : "vwip-bytes ") + job, Double.NaN);
        double generated = nanos.getOrDefault("generated " + job, Double.NaN);
        return String.format(Locale.ROOT, "%10.0f %7.2fx %12.2fx", theirs, theirs / ours, theirs / generated);
    }
}
