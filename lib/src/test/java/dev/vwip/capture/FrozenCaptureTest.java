package dev.vwip.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.testkit.TestFiles;
import dev.vwip.wire.MessageType;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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

    private static byte[] version2() throws IOException {
        return Files.readAllBytes(TestFiles.testdata("frozen/extension-2.pcapng"));
    }

    @Test
    void theTwoCapturesHaveEveryMessageType() throws IOException {
        List<String> types = new ArrayList<>();
        for (byte[] file : List.of(capture(), version2())) {
            Coded.json(file, Listing.Option.PACKETS)
                    .lines()
                    .forEach(line -> types.addAll(line.findValuesAsText("type")));
        }
        assertThat(types)
                .containsAll(Arrays.stream(MessageType.values())
                        .map(MessageType::name)
                        .toList());
    }

    @Test
    void version2DecodesAndEncodesAsItDid() throws IOException {
        Coded decoded = Coded.json(version2());

        assertThat(decoded.problems()).isEmpty();
        assertThat(decoded.out()).isEqualTo(frozen("extension-2.jsonl"));
        assertThat(Coded.json(Coded.encode(frozen("extension-2.jsonl"))).column("/body"))
                .isEqualTo(decoded.column("/body"));
        assertThat(Coded.encode(Coded.json(version2(), Listing.Option.PACKETS).out()))
                .isEqualTo(version2());
    }

    /** Ada took 40 steps of (0.25, 0, -0.1), and put down a chest with 70 coins that only she may see. */
    @Test
    void version2sShortBatchesAndPackedObjectsHoldWhatWasSent() throws IOException {
        Coded decoded = Coded.json(version2());
        List<String> steps = IntStream.rangeClosed(1, 40)
                .mapToObj(step -> "[%s,0.0,%s]".formatted(step / 4.0, -step / 10.0))
                .flatMap(step -> Stream.of(step, step))
                .toList();

        assertThat(Coded.json(version2(), Listing.Option.PACKETS).column("/frames/0/data"))
                .contains("ABCgVCs=");
        assertThat(decoded.column("/body/movements/0/location").stream().filter(at -> !at.isEmpty()))
                .containsExactlyElementsOf(steps);
        assertThat(decoded.lines())
                .filteredOn(line -> line.path("type").asText().equals("INJECTION_EVENT"))
                .map(line -> line.at("/body/object/payload/state"))
                .filteredOn(state -> state.has("bag"))
                .map(state -> state.at("/bag/0/item").asText() + " "
                        + state.path("coins").asInt(-1))
                .containsExactly("axe 70", "axe -1");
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
