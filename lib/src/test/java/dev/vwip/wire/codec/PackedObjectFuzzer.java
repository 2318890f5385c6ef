package dev.vwip.wire.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.wire.MessageType;
import dev.vwip.wire.WireException;

/** A packed object. What unpacks is a sound message, and packs to something that unpacks the same. */
public final class PackedObjectFuzzer {
    private PackedObjectFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        byte[] body;
        try {
            body = PackedObject.unpack(data, 0, data.length);
        } catch (WireException expected) {
            assertThat(expected.getMessage()).isNotBlank();
            return;
        }
        assertThat(MessageType.INJECTION_EVENT.decode(body, 0, body.length)).isNotNull();
        byte[] again = PackedObject.pack(body);
        assertThat(PackedObject.unpack(again, 0, again.length)).isEqualTo(body);
    }
}
