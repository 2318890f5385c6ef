package dev.vwip.wire.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.testkit.Mutations;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Message;
import dev.vwip.wire.MessageType;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.util.HexFormat;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class PackedObjectTest {
    private static final UUID ID = UUID.fromString("00010203-0405-0607-0809-0a0b0c0d0e0f");
    private static final Vec3 ODD = new Vec3(-0f, Float.NaN, 1e-30f);
    private static final Quat TURN = new Quat(1, 2, 3, 4);
    private static final Message FULL = new Extension.InjectionEvent(
            new ObjectState(
                    ID,
                    -1,
                    ID,
                    ID,
                    "twenty bytes of name",
                    "",
                    Ids.NIL,
                    ODD,
                    ODD,
                    ODD,
                    TURN,
                    TURN,
                    TURN,
                    1,
                    2,
                    new Payload("TEXT", 1, 255, new byte[300])),
            new Extras("http://example.org/é", 5, "ann", "{}", -1));

    @Test
    void hasTheDocumentedBytes() {
        ObjectState avatar =
                ObjectState.blank(ID).withNames("A", "Avatar").withIdentity(ID, 300, Ids.ofParticipant("ann", ID));
        byte[] body = new Extension.InjectionEvent(avatar, new Extras("", 0, "ann", "", 0)).encode();

        // Fields 0, 1, 4, 19 and 36: the id, the index, the name, the orientation's w and the username.
        assertThat(HexFormat.of().formatHex(PackedObject.pack(body)))
                .isEqualTo(
                        "1300080010" + "000102030405060708090a0b0c0d0e0f" + "ac02" + "0141" + "0000803f" + "03616e6e");
    }

    @Test
    void everyFieldComesBackBitForBit() {
        byte[] packed = PackedObject.pack(FULL.encode());

        assertThat(MessageType.PACKED_INJECTION_EVENT
                        .decode(packed, 0, packed.length)
                        .encode())
                .isEqualTo(FULL.encode());
    }

    @Test
    void aMalformedOneIsRefusedWithItsReason() {
        assertRefused("0100000000ff", "ends inside a field");
        assertRefused("0000000080", "does not exist");
        assertRefused("000000000000", "left over");
        assertRefused("100000000015" + "41".repeat(21), "too large");
        assertRefused("0200000000" + "8080808010", "too large");
    }

    @Test
    void damageIsRefusedOrRead() {
        Mutations.of(PackedObject.pack(FULL.encode()), 2000).forEach(PackedObjectFuzzer::fuzzerTestOneInput);
    }

    private static void assertRefused(String hex, String reason) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        assertThatThrownBy(() -> PackedObject.unpack(bytes, 0, bytes.length)).hasMessageContaining(reason);
    }
}
