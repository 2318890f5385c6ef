package dev.vwip.table;

import java.util.Arrays;
import java.util.Random;

/** Small random damage. */
final class Mutations {
    private Mutations() {}

    static byte[] of(byte[] original, Random random) {
        int length = random.nextInt(4) == 0 ? Math.max(0, original.length + random.nextInt(-8, 4)) : original.length;
        byte[] bytes = Arrays.copyOf(original, length);
        for (int left = random.nextInt(3); left > 0 && length > 0; left--) {
            int at = random.nextInt(length);
            bytes[at] = (byte) (random.nextBoolean() ? bytes[at] ^ (1 << random.nextInt(8)) : random.nextInt());
        }
        return bytes;
    }
}
