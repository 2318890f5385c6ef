package dev.vwip.capture;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.io.BadInputException;
import dev.vwip.io.file.BoundedLineReader;
import dev.vwip.table.Table;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingTest {
    @Test
    void aLineNeedsOnlyWhatIsNotZero() throws IOException {
        String line = "{\"type\":\"disappearance_event\",\"body\":{\"object_index\":258}}";
        assertThat(Coded.encode(line.getBytes(UTF_8), CaptureFormat.DAT))
                .isEqualTo(Made.hex("01000000 01000000 0000000000000000 01 00 2d 01000000 0100 0000 04 02010000"));
    }

    @Test
    void addressesThatAreLeftOutFollowTheConversation() throws IOException {
        Coded decoded = Coded.json(Coded.encode("""
                {"type":"JOIN_REQUEST"}
                {"type":"JOIN_RESPONSE"}
                {"type":"JOIN_REQUEST","src":"[::1]:5","dst":"[::1]:6"}
                {"type":"PERCEPTION_EVENT"}
                {"type":"MOVEMENT_EVENT"}
                """));
        assertThat(decoded.column("/src"))
                .containsExactly("127.0.0.1:40000", "127.0.0.1:1253", "[::1]:5", "[::1]:6", "[::1]:5");
        assertThat(decoded.column("/id")).containsExactly("1", "1", "1", "1", "2");
    }

    @Test
    void aCopiedLineIsNeverLostAsARepeat() throws IOException {
        String line = "{\"time\":%d,\"packet\":7,\"type\":\"KEEPALIVE\"}\n";
        assertThat(Coded.json(Coded.encode(line.formatted(1) + line.formatted(1) + line.formatted(2)))
                        .column("/packet"))
                .containsExactly("7", "7", "8");
    }

    @Test
    void aLongMessageIsCutIntoDatagramsThatFit() throws IOException {
        String text = "ö".repeat(50_000);
        byte[] capture = Coded.encode("{\"type\":\"ACTION_EVENT\",\"body\":{\"payload\":{\"text\":\"" + text + "\"}}}");
        assertThat(Made.read(capture).datagrams()).hasSize(79).allMatch(datagram -> datagram.length() <= 1452);
        assertThat(Coded.json(capture).column("/body/payload/text")).containsExactly(text);
    }

    @Test
    void messageLinesDecodeToThemselves() throws IOException {
        for (String name : List.of("captures/story.pcap", "captures/handover.pcap")) {
            String lines =
                    Coded.json(Files.readAllBytes(TestFiles.testdata(name))).out();
            assertThat(Coded.json(Coded.encode(lines)).out()).isEqualTo(lines);
        }
    }

    @Test
    void floatsKeepTheirBits() throws IOException {
        String floats = "[-0.0,7.038531E-26,\"-Infinity\"]";
        String line = "{\"type\":\"MOVEMENT_EVENT\",\"body\":{\"location\":" + floats + "}}";
        assertThat(Coded.json(Coded.encode(line)).out()).contains(floats);
    }

    @Test
    void editorsWaysOfSavingGiveTheSameCapture() throws IOException {
        Table prop = Table.load(TestFiles.testdata("schemas/prop.xml"));
        String lines = Files.readString(TestFiles.testdata("captures/crate.jsonl"));
        for (byte[] saved : List.of(
                ("\ufeff" + lines.replace("\n", "\r\n")).getBytes(UTF_8),
                ("\ufeff" + lines.replace("\n", "\r\n")).getBytes(UTF_16LE),
                ("# notes\r\r" + lines.strip().replace("\n", " \r")).getBytes(UTF_8))) {
            assertThat(Coded.encode(saved, CaptureFormat.PCAPNG, prop)).isEqualTo(Coded.encode(lines, prop));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    {"type":"KEEPALIV"} | type: no message is called 'KEEPALIV'; did you mean 'KEEPALIVE'?
                    {"body":{}} | type: each message needs one, such as JOIN_REQUEST
                    {"type":"MOVEMENT_EVENT","body":{"locaton":[1,2,3]}} | body.locaton: no such key; did you mean 'location'?
                    {"type":"MOVEMENT_EVENT","body":{"location":[1,2]}} | body.location: expected a list of 3 numbers, not [1,2]
                    {"type":"MOVEMENT_EVENT","body":{"location":[1,"2,5",3]}} | body.location[1]: expected a number that fits a 32-bit float, not "2,5"
                    {"type":"MOVEMENT_EVENT","body":{"location":[1,1e39,3]}} | body.location[1]: expected a number that fits a 32-bit float, not 1.0E39
                    {"type":"THROTTLE","body":{"bytes_per_second":1.5}} | body.bytes_per_second: expected a whole number from 0 to 4294967295, not 1.5
                    {"type":"LEAVE_RESPONSE","body":{"failure_code":256}} | body.failure_code: expected a whole number from 0 to 255, not 256
                    {"type":"ACTION_EVENT","body":{"name":"ööööööööööa"}} | body.name: the text takes 21 bytes of UTF-8, and the field holds 20
                    {"type":"ACTION_EVENT","body":{"payload":{"data":"YQ==","text":"b"}}} | body.payload.text: it disagrees with data; keep only the one that you mean
                    {"type":"INJECT_REQUEST","body":{"object":{"payload":{"state":{}}}}} | body.object.payload.state: properties by name need --schema
                    {"type":"EJECT_REQUEST","body":{"object_id":"1-2-3-4-5"}} | body.object_id: expected an id such as 01234567-89ab-cdef-0123-456789abcdef, not "1-2-3-4-5"
                    {"type":"KEEPALIVE","src":"localhost:1"} | src: expected an address and port such as 127.0.0.1:1253 or [::1]:1253, not "localhost:1"
                    {"type":"KEEPALIVE","time":"2026-01-31T12:00:00"} | time: expected a time with its zone, such as 2026-01-31T12:00:00.5Z, or seconds since 1970, not "2026-01-31T12:00:00"
                    {"type":"KEEPALIVE","time":"2107-01-01T00:00:00Z"} | time: pcap cannot hold a time after February 2106; write pcapng instead
                    {"type":"KEEPALIVE","id":1,"id":2} | malformed JSON at column 33: the key 'id' is repeated
                    { | each line must be one whole JSON object, as 'jq -c' writes them
                    """)
    void anErrorNamesLineAndKey(String line, String message) {
        byte[] lines = ("{\"type\":\"KEEPALIVE\"}\r\n\r\n" + line).getBytes(UTF_8);
        assertThatThrownBy(() -> Coded.encode(lines, CaptureFormat.PCAP))
                .isInstanceOf(BadInputException.class)
                .hasMessage("line 3: " + message.replace("'jq -c'", "`jq -c`"));
    }

    @Test
    void anEditToStateIsNotLostBehindItsData() throws IOException {
        String lines = Files.readString(TestFiles.testdata("frozen/every-message.jsonl"));
        assertThatThrownBy(() -> Coded.encode(lines.replace("\"open\":false", "\"open\":true")))
                .hasMessageEndingWith(
                        "body.object.payload.state: it disagrees with data; keep only the one that you mean");
        assertThatThrownBy(() -> Coded.encode(lines.replace("\"open\":true", "\"open\":false")))
                .hasMessageEndingWith("body.patch.changes: it disagrees with delta; keep only the one that you mean");
    }

    @Test
    void limitsAreRefused() {
        assertThatThrownBy(() -> Coded.encode(" ".repeat(BoundedLineReader.MAX_LINE_CHARACTERS + 1)))
                .hasMessage("line 1: a line may have 4194304 characters at most");
        assertThatThrownBy(() ->
                        Coded.encode("{\"type\":\"KEEPALIVE\"}\n".repeat(2).getBytes(UTF_8), CaptureFormat.DAT))
                .hasMessageStartingWith("line 2: a .dat file holds one datagram");
    }
}
