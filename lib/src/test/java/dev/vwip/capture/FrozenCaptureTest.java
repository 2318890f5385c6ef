package dev.vwip.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.MessageType;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every later version must still read and write. A new message type gets a further sample. */
class FrozenCaptureTest {
    private static byte[] capture() throws IOException {
        return Files.readAllBytes(TestFiles.testdata("frozen/every-message.pcapng"));
    }

    private static String frozen(String name) throws IOException {
        return Files.readString(TestFiles.testdata("frozen/" + name));
    }

    @Test
    void itHasEveryMessageTypeThatTheSampleOfVersion2HasNot() throws IOException {
        String added = Files.readString(TestFiles.testdata("captures/extension-2.jsonl"));
        assertThat(Stream.of(capture(), Coded.encode(added)).flatMap(file -> types(file).stream()))
                .containsAll(Arrays.stream(MessageType.values())
                        .map(type -> type.unpacked().name())
                        .toList());
    }

    private static List<String> types(byte[] capture) {
        return assertDoesNotThrow(() -> Coded.json(capture).column("/type"));
    }

    @Test
    void itDecodesAsItDid() throws IOException {
        assertThat(Coded.json(capture()).problems()).isEmpty();
        assertThat(Coded.json(capture()).out()).isEqualTo(frozen("every-message.jsonl"));
        assertThat(Coded.json(capture(), Listing.Option.PACKETS).out())
                .isEqualTo(frozen("every-message.packets.jsonl"));
    }

    @Test
    void bothKindsOfLineEncodeAsTheyDid() throws IOException {
        assertThat(Coded.encode(frozen("every-message.packets.jsonl"))).isEqualTo(capture());
        assertThat(Coded.encode(frozen("every-message.jsonl"))).isEqualTo(capture());
    }
}
