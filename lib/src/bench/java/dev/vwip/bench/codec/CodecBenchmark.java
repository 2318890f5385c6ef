package dev.vwip.bench.codec;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Encodes and decodes 1,024 different avatars in turn. Each contender has a JVM of its own. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 12, time = 40, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {
            "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
            "-XX:+UseSerialGC",
            "-Xms256m",
            "-Xmx256m"
        })
public class CodecBenchmark {
    private static final int SAMPLES = 1024;

    @Param({"vwip", "generated", "protobuf", "dynamic", "avro", "sbe", "vwip-bytes", "sbe-bytes"})
    public String codec;

    private final Avatar[] avatars = new Avatar[SAMPLES];
    final byte[][] payloads = new byte[SAMPLES][];
    private final byte[] out = new byte[256];
    private final Avatar decoded = new Avatar();
    private Contender contender;
    private int next;

    @Setup(Level.Trial)
    public void prepare() throws IOException {
        contender = Contender.named(codec);
        Random random = new Random(1);
        for (int i = 0; i < SAMPLES; i++) {
            avatars[i] = Avatar.random(random);
            payloads[i] = Arrays.copyOf(out, contender.encode(avatars[i], out));
            contender.decode(payloads[i], decoded);
            if (!decoded.describe(Contender.usesStrings(codec)).equals(avatars[i].describe(true))) {
                throw new IllegalStateException(codec + " changed " + avatars[i].describe(true));
            }
        }
    }

    @Benchmark
    public int encode() throws IOException {
        return contender.encode(avatars[next++ & (SAMPLES - 1)], out);
    }

    @Benchmark
    public Object decode() throws IOException {
        contender.decode(payloads[next++ & (SAMPLES - 1)], decoded);
        return decoded;
    }
}
