package dev.vwip.testkit;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded damage to a sample, for the quick form of the fuzz targets. */
public final class Mutations {
    private static final int FEW_CHANGES = 3;
    private static final byte[] EDGES = {0, 1, 0x7f, (byte) 0x80, (byte) 0xff};

    private Mutations() {}

    /** Copies with a few changes each, the same in every run. */
    public static List<byte[]> of(byte[] sample, int count) {
        Random random = new Random(1);
        return Stream.generate(() -> of(sample, random)).limit(count).toList();
    }

    /** A copy with a few changes. */
    public static byte[] of(byte[] sample, Random random) {
        return of(sample, random, FEW_CHANGES);
    }

    /** A copy that is sometimes cut or lengthened. Only then may it have no byte overwritten. */
    public static byte[] of(byte[] sample, Random random, int mostChanges) {
        byte[] bytes = Arrays.copyOf(sample, length(sample.length, random));
        int changes = random.nextInt(bytes.length == sample.length ? 1 : 0, mostChanges + 1);
        for (int i = 0; i < changes && bytes.length > 0; i++) {
            int at = random.nextInt(bytes.length);
            bytes[at] = replacement(bytes, at, random);
        }
        return bytes;
    }

    private static int length(int length, Random random) {
        return switch (random.nextInt(8)) {
            case 0 -> random.nextInt(length + 1);
            case 1 -> Math.max(0, length + random.nextInt(-8, 4));
            default -> length;
        };
    }

    /** A byte from elsewhere in the sample keeps text readable, so the damage gets past the decoder. */
    private static byte replacement(byte[] bytes, int at, Random random) {
        return switch (random.nextInt(5)) {
            case 0 -> (byte) (bytes[at] ^ (1 << random.nextInt(8)));
            case 1 -> (byte) random.nextInt();
            case 2 -> EDGES[random.nextInt(EDGES.length)];
            default -> bytes[random.nextInt(bytes.length)];
        };
    }
}
