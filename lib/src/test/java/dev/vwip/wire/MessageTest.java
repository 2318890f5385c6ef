package dev.vwip.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.codec.Bytes;
import dev.vwip.wire.codec.PacketReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessageTest {
    @Test
    void everyReferenceDatagramDecodesAndEncodesToTheSameBytes() throws IOException {
        Set<MessageType> types = new HashSet<>();
        try (Stream<Path> files = Files.list(TestFiles.shared("mxp/reference-messages"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".dat")).toList()) {
                byte[] datagram = Files.readAllBytes(file);
                PacketReader packet = new PacketReader().wrap(datagram, 0, datagram.length);
                ByteArrayOutputStream body = new ByteArrayOutputStream();
                while (packet.nextFrame()) {
                    body.write(datagram, packet.dataOffset(), packet.size());
                }

                Message message = packet.type().decode(body.toByteArray(), 0, body.size());

                assertThat(message.encode()).as(file.toString()).isEqualTo(body.toByteArray());
                types.add(message.type());
            }
        }
        assertThat(types).hasSize(34);
        assertThat(MessageType.values()).filteredOn(type -> !type.extension()).hasSize(36);
    }

    @Test
    void identifyHasTheLayoutOfTheSpecification() {
        byte[] body = new Mxp.IdentifyRequest(UUID.fromString("00112233-4455-6677-8899-aabbccddeeff"), "OpenId", "é")
                .encode();

        assertThat(HexFormat.of().formatHex(body))
                .isEqualTo("00112233445566778899aabbccddeeff" + "4f70656e4964" + "00".repeat(14) + "c3a9"
                        + "00".repeat(217));
        assertThat(new Mxp.IdentifyResponse(0x01020304, 5).encode())
                .asHexString()
                .isEqualTo("0403020105");
    }

    @Test
    void aPatchCarriesAMaskAndOnlyWhatIsSet() {
        Patch patch = Patch.ofMetadata("{}").withLocation(new Vec3(1, 0, -2));

        byte[] body = new Extension.ModificationEvent(7, 9, 500, patch).encode();

        assertThat(HexFormat.of().formatHex(body))
                .isEqualTo("07000000" + "0900000000000000" + "f4010000" + "20000200" + "0000803f00000000000000c0"
                        + "020000007b7d");
        assertThat(MessageType.MODIFICATION_EVENT.decode(body, 0, body.length))
                .isEqualTo(new Extension.ModificationEvent(7, 9, 500, patch));
    }

    @Test
    void aStringThatFillsItsFieldFitsAndALongerOneIsAnErrorThatNamesIt() {
        byte[] full = new Mxp.ActionEvent("ö".repeat(10), Ids.NIL, 0, Payload.NONE).encode();
        Program program = new Program("ö".repeat(13), 0, 0, 0, 5, 0);

        assertThat(((Mxp.ActionEvent) MessageType.ACTION_EVENT.decode(full, 0, full.length)).name())
                .isEqualTo("ö".repeat(10));
        assertThatThrownBy(() -> new Mxp.JoinRequest(Ids.NIL, Ids.NIL, "", "", "", "", 0, "", program).encode())
                .isInstanceOf(WireException.class)
                .hasMessage("program.name at byte 222: the text takes 26 bytes of UTF-8, and the field holds 25");
    }

    @Test
    void aNameThatAnotherPeerCutInsideACharacterStillFitsWhenSentOn() {
        byte[] body = new Mxp.ActionEvent("x".repeat(20), Ids.NIL, 0, Payload.NONE).encode();
        body[19] = (byte) 0xc3;

        Message action = MessageType.ACTION_EVENT.decode(body, 0, body.length);

        assertThat(action.encode()).startsWith(("x".repeat(19) + "?").getBytes(UTF_8));
    }

    @Test
    void malformedBytesGiveOffsetAndField() {
        byte[] body = new Mxp.PerceptionEvent(ObjectState.blank(Ids.NIL)).encode();
        Bytes.putI32(body, body.length - 4, -1);

        assertThatThrownBy(() -> MessageType.PERCEPTION_EVENT.decode(body, 0, body.length))
                .hasMessage("object.payload.data at byte 210: needs 4294967295 bytes, and 0 are left");
        assertThatThrownBy(() -> MessageType.PERCEPTION_EVENT.decode(body, 0, 18))
                .hasMessage("object.index at byte 16: needs 4 bytes, and 2 are left");
        assertThatThrownBy(() -> MessageType.KEEPALIVE.decode(body, 0, 1)).isInstanceOf(WireException.class);
        assertThatThrownBy(() -> new PacketReader()
                        .wrap(HexFormat.of().parseHex("00".repeat(18) + "2d010000000100000004ff"), 0, 29))
                .hasMessage("frame.size at byte 27: 4 bytes are declared, and 1 are left");
    }

    @Test
    void chatIsReadFromTextAndFromProtocolBuffers() {
        assertThat(Payload.text("hi").asText()).contains("hi");
        assertThat(new Payload("GPB", 0, 0, new byte[] {0x0a, 2, 'h', 'i'}).asText())
                .contains("hi");
        assertThat(new Payload("GPB", 0, 0, new byte[] {0x0a, 3, 'h', 'i'}).asText())
                .isEmpty();
    }

    @Test
    void urlsNameABubbleByIdOrByName() {
        assertThat(MxpUrl.parse("mxp://localhost")).isEqualTo(new MxpUrl("localhost", 1253, "", ""));
        assertThat(MxpUrl.parse("mxp://[::1]:9/Town%20square/gate"))
                .isEqualTo(new MxpUrl("::1", 9, "Town square", "gate"))
                .hasToString("mxp://[::1]:9/Town%20square/gate");
        assertThat(Ids.swapOrder(MxpUrl.parse("mxp://h/0b0bb1e0-0000-4000-8000-00000000000a")
                        .bubbleId()))
                .hasToString("e0b10b0b-0000-0040-8000-00000000000a");
        assertThatThrownBy(() -> MxpUrl.parse("localhost:1253")).hasMessageContaining("mxp://HOST[:PORT]");
        assertThatThrownBy(() -> MxpUrl.parse("mxp://h:70000")).hasMessageContaining("outside 1 to 65535");
    }

    @Test
    void vwipAnnouncesTheVersionThatItIs() throws IOException {
        String pom = Files.readString(TestFiles.ROOT.resolve("pom.xml"));

        assertThat(List.of(Program.CURRENT, Program.EXTENDED, Program.PLAIN))
                .allSatisfy(program -> assertThat(pom.substring(pom.indexOf("<version>")))
                        .startsWith("<version>" + program.major() + "." + program.minor() + "."));
    }
}
