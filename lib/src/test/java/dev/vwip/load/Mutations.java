package dev.vwip.load;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Seeded damage to a sample. */
final class Mutations {
    private Mutations() {}

    static List<byte[]> of(byte[] sample, int count) {
        SplittableRandom random = new SplittableRandom(1);
        return Stream.generate(() -> mutate(sample.clone(), random))
                .limit(count)
                .toList();
    }

    private static byte[] mutate(byte[] bytes, SplittableRandom random) {
        for (int i = random.nextInt(3); i >= 0; i--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextInt(4) == 0 ? (byte) random.nextInt() : bytes[random.nextInt(bytes.length)];
        }
        return random.nextInt(10) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }
}
