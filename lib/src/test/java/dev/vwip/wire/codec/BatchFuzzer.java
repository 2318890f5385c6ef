package dev.vwip.wire.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.wire.WireException;

/**
 * One session's batches. The input is records of a change of time, a length and a body. What is placed from a short
 * batch must make a whole one that reads.
 */
public final class BatchFuzzer {
    private BatchFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        KnownPoses known = new KnownPoses();
        PackedMovements batch = new PackedMovements();
        long sent = 0;
        for (int at = 0; at + 2 <= data.length; ) {
            sent += 8 * data[at];
            int length = Math.min(data[at + 1] & 0xff, data.length - at - 2);
            byte[] whole = read(batch, data, at + 2, length, known, sent);
            if (whole.length > 0) {
                assertThat(PackedMovements.unpack(whole)).hasSize(whole[0] & 0xff);
            }
            at += 2 + length;
        }
    }

    private static byte[] read(PackedMovements batch, byte[] data, int at, int length, KnownPoses known, long sent) {
        try {
            batch.wrap(data, at, length, known, sent);
            if (PackedMovements.isShort(data, at, length)) {
                return batch.toWhole();
            }
            while (batch.next()) {
                assertThat(batch.pose().isFinite()).isTrue();
            }
        } catch (WireException expected) {
            assertThat(expected.getMessage()).isNotBlank();
        }
        return new byte[0];
    }
}
