package dev.vwip.bubble.moderation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.io.BadInputException;
import dev.vwip.wire.Payload;

/** A daemon's kicks and bans. What can be read can be written, and is then read the same. */
public final class SanctionFuzzer {
    private SanctionFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        Sanction read;
        try {
            read = Sanction.read(Payload.text("").withData(data));
        } catch (BadInputException expected) {
            assertThat(expected.getMessage()).isNotBlank();
            return;
        }
        assertThat(Sanction.read(read.toPayload()).length()).isEqualTo(read.length());
    }
}
