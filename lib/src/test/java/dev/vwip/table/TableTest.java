package dev.vwip.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Sketch;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
    private static final HexFormat HEX = HexFormat.of();

    private static Table table(String body) {
        return Table.of(Sketch.schema(body));
    }

    private static JsonNode json(String text) {
        return Table.parseJson(text.replace('\'', '"'));
    }

    private static byte[] frozen(String extension) throws IOException {
        return Files.readAllBytes(TestFiles.testdata("frozen/schema/every-type." + extension));
    }

    @Test
    void theFrozenFormatsStayAsTheyAre() throws IOException {
        Table table = Table.fromBytes(frozen("vwt"));
        JsonNode values = Table.parseJson(Files.readString(TestFiles.testdata("frozen/schema/every-type.json")));
        assertThat(Table.parse("xml", frozen("xml")).toBytes()).isEqualTo(frozen("vwt"));
        assertThat(table.fingerprint()).hasToString("bbd23b70-14d7-8f8d-a862-869beaa95a53");
        assertThat(table.decode(frozen("payload"))).isEqualTo(values);
        assertThat(table.encode(values)).isEqualTo(frozen("payload"));
        byte[] changed = table.update(frozen("payload"), json("{'int16':1,'string':'a','größe':null,'other':true}"));
        byte[] delta = HEX.parseHex("04" + "040100" + "1c0161" + "3e01" + "39");
        assertThat(table.delta(frozen("payload"), changed)).isEqualTo(delta);
        assertThat(table.apply(frozen("payload"), delta)).isEqualTo(changed);
    }

    @Test
    void aTableIsAsDocumented() {
        String header = "89565754" + "01" + "0100" + "0100" + "00" + "00";
        String root = "01" + "07" + "0161" + "0161" + "00" + "05" + "01" + "0101";
        String arm = "01" + "ac02" + "0162" + "0162" + "00" + "440e" + "00";
        assertThat(table("[300:b:list{of='string'}] 7:a:uint8").toBytes())
                .isEqualTo(TableFuzzer.sealed(HEX.parseHex(header + root + arm + "00000000")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1:a:bool 2:b:int16                      | {'a':true,'b':-2}             | fdff01
            1:a:float32                             | {'a':1.5}                     | 0000c03f
            1:a:float64                             | {'a':'-Infinity'}             | 000000000000f0ff
            1:a:color                               | {'a':'#112233'}               | ff332211
            1:a:uuid | {'a':'00112233-4455-6677-8899-aabbccddeeff'} | 7766554433221100ffeeddccbbaa9988
            1:a:range{min='0.1' max='0.9' step='0.1'} | {'a':0.3}                   | 02
            1:a:vec2{min='-1' max='1' step='1'}     | {'a':[1,0]}                   | 06
            1:a:quat{bits='4'}                      | {'a':[0.0,1.0,0.0,0.0]}       | dd1d
            1:a:enum{values='z y x'}                | {'a':'z'}                     | 02
            1:a:list{of='bool'}                     | {'a':[true,false,true]}       | 020305
            1:a:string 2:b:uint8                    | {'a':'ö','b':7}               | 0702c3b6
            / 1:a:uint8 2:b:bool 3:c:bool \\        | {'c':true}                    | 06
            / 1:a:uint8 2:a:uint8 \\                | {'a':1,'$arm':[2]}            | 0300
            / [1:a:bool] 2:b:bool \\                | {}                            | 00
            """)
    void payloadsDerivedByHand(String body, String values, String hex) {
        for (Table table : new Table[] {table(body), CodecPropertiesTest.specialised(table(body))}) {
            assertThat(HEX.formatHex(table.encode(json(values)))).isEqualTo(hex);
            assertThat(table.decode(HEX.parseHex(hex))).isEqualTo(json(values));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1:a:uint16                       | 01         | property 'a': the data ends too soon, by at least 1 byte
            1:a:uint8                        | 010203     | 2 bytes left over at the end
            1:a:bool                         | 03         | the padding bits in byte 0 are not zero
            1:a:enum{values='x y z'}         | 03         | property 'a': the code 3 is out of range; the greatest is 2
            / 1:a:bool 2:b:bool 3:c:bool \\  | 03         | the switch of 'a' (nid 1), 'b' (nid 2), 'c' (nid 3) has no arm 3
            1:a:string                       | ffffffff07 | property 'a': the data ends too soon, by at least 2147483647 bytes
            1:a:string                       | 810061     | property 'a': a malformed number ends at byte 1
            1:a:string                       | 02c080     | property 'a': the text is not UTF-8
            1:a:string                       | 03eda080   | property 'a': the text is not UTF-8
            1:a:string 2:b:bytes             | 01c38001   | property 'a': the text is not UTF-8
            1:a:mesh                         | 00         | property 'a': an asset's URI cannot be empty
            1:a:json                         | 046e756c6c | property 'a': a json value cannot be null
            1:a:list{of='uuid'}              | 03ffff03   | property 'a': the data ends too soon, by at least 1048560 bytes
            """)
    void badPayloads(String body, String hex, String message) {
        for (Table table : new Table[] {table(body), CodecPropertiesTest.specialised(table(body))}) {
            assertThatThrownBy(() -> table.check(HEX.parseHex(hex)))
                    .isInstanceOf(BadInputException.class)
                    .hasMessage("bad payload: " + message);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1:a:uint8                   | {'a':256}         | property 'a': 256 is outside uint8's range 0..255
            1:a:int8                    | {'a':-129}        | property 'a': -129 is outside int8's range -128..127
            1:a:uint64                  | {'a':-1}          | property 'a': -1 is outside uint64's range 0..18446744073709551615
            1:a:int32                   | {'a':1.5}         | property 'a': expected a whole number, not 1.5
            1:a:bool                    | {'a':'true'}      | property 'a': expected true or false, not "true"
            1:a:float32                 | {'a':1e39}        | property 'a': 1.0E39 is too large for a float32
            1:a:range{min='0' max='1' bits='2'} | {'a':1.01} | property 'a': 1.01 is outside the range 0..1
            1:a:vec3                    | {'a':[1,2]}       | property 'a': expected a list of 3 numbers, not a list of 2
            1:a:enum{values='walk run'} | {'a':'wlak'}      | property 'a': 'wlak' is not a value of this enum; did you mean 'walk'?
            1:a:string                  | {'a':'\\ud800'}   | property 'a': the text has half of a surrogate pair, which is no character
            1:a:list{of='mesh'}         | {'a':['x','']}    | property 'a': element 1: an asset's URI cannot be empty
            1:a:bool                    | {}                | the property 'a' is required
            [1:a:bool 2:b:bool]         | {'a':true}        | the property 'b' is required with 'a'
            / 1:a:bool 2:b:bool \\      | {}                | one of 'a', 'b' is required
            / 1:a:bool 2:b:bool \\      | {'a':true,'b':true} | no one arm of the switch has all of 'a', 'b'
            / 1:a:bool 2:a:bool \\      | {'a':true}        | the keys fit more than one arm of a switch; say which with "$arm": 1 (a) or "$arm": 2 (a)
            1:a:bool                    | [1]               | expected a JSON object of values by property name, not a list of 1
            1:a:bool                    | {'a':true}{}      | malformed JSON at line 1, column 11: there is more after the first value
            1:a:bool                    | {'a':true,'a':false} | malformed JSON at line 1, column 15: the key 'a' is repeated
            """)
    void badValues(String body, String values, String message) {
        assertThatThrownBy(() -> table(body).encode(json(values)))
                .isInstanceOf(BadInputException.class)
                .hasMessage(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1:a:string           | 007           | '007'
            1:a:string           | null          | 'null'
            [1:a:string]         | null          | null
            1:a:bool             | TRUE          | true
            1:a:int64            | -5            | -5
            1:a:vec3             | 1, 2.5,-3     | [1,2.5,-3]
            1:a:color            | #ff8800       | '#ff8800'
            1:a:list{of='string'} | x, y         | ['x','y']
            1:a:json             | {"k":[1]}     | {'k':[1]}
            / 1:a:bool 2:a:uint8 \\ | 7          | 7
            """)
    void typedValues(String body, String typed, String expected) {
        assertThat(table(body).parseValue("a", typed)).isEqualTo(json(expected));
    }

    @Test
    void aDecimalCommaIsNotMisread() {
        assertThatThrownBy(() -> table("1:a:float32").parseValue("a", "1,5"))
                .hasMessage("property 'a': expected a number, not \"1,5\"");
    }

    @Test
    void nullClearsAWholeGroupButNothingRequired() {
        Table table = table("1:a:bool [2:b:bool 3:c:bool [4:d:bool]]");
        byte[] full = table.encode(json("{'a':true,'b':true,'c':true,'d':true}"));
        assertThat(table.decode(table.update(full, json("{'c':null}")))).isEqualTo(json("{'a':true}"));
        assertThatThrownBy(() -> table.update(full, json("{'a':null}"))).hasMessage("the property 'a' is required");
    }

    @Test
    void aDeltaSaysWhyItDoesNotApply() {
        Table table = table("[1:a:uint8 2:b:uint8]");
        byte[] delta = table.delta(table.encode(json("{'a':1,'b':2}")), table.encode(json("{'a':1,'b':3}")));
        assertThat(table.decode(table.apply(table.encode(json("{'a':9,'b':9}")), delta)))
                .isEqualTo(json("{'a':9,'b':3}"));
        assertThatThrownBy(() -> table.apply(new byte[1], delta))
                .hasMessage(
                        "the delta does not apply to this state: the property 'a' (nid 1) is required with 'b' (nid 2)");
        assertThatThrownBy(() -> table.apply(new byte[1], HEX.parseHex("020101")))
                .hasMessage("bad delta: it changes 'a' (nid 1) twice");
    }

    @Test
    void anUntrustedTableIsChecked() {
        byte[] damaged = table("1:a:bool").toBytes();
        damaged[12] ^= 2;
        String header = "8956575401010001000000";
        assertThatThrownBy(() -> Table.fromBytes(damaged)).hasMessageContaining("checksum");
        assertThatThrownBy(() -> sealed("8956575403")).hasMessageContaining("format version 3");
        assertThatThrownBy(() -> sealed(header + "ffffffff07")).hasMessageContaining("declares 2147483647 properties");
        assertThatThrownBy(() -> sealed(header + "00010101".repeat(20_000))).hasMessageContaining("32 deep");
        assertThatThrownBy(() -> sealed(header + "00".repeat(1 << 17))).hasMessageContaining("131072 bytes at most");
        assertThatThrownBy(() -> sealed(header + "02" + "010161000000" + "010162000000" + "00"))
                .hasMessageContaining("share a nid");
        assertThatThrownBy(() -> sealed(header + "02" + "020161000000" + "010162000000" + "00"))
                .hasMessageContaining("normal form");
        assertThatThrownBy(() -> table("1:a:bool").requireFingerprint(new UUID(0, 0)))
                .hasMessageStartingWith("wrong table");
    }

    private static void sealed(String hex) {
        Table.fromBytes(TableFuzzer.sealed(HEX.parseHex(hex + "00000000")));
    }

    @Test
    void aPayloadMayReachItsLimitButNotPassIt() {
        for (Table table : new Table[] {table("1:a:string"), CodecPropertiesTest.specialised(table("1:a:string"))}) {
            JsonNode largest = json("{'a':'" + "x".repeat(Table.MAX_PAYLOAD_BYTES - 3) + "'}");
            assertThat(table.decode(table.encode(largest))).isEqualTo(largest);
            assertThatThrownBy(() -> table.encode(json("{'a':'" + "x".repeat(Table.MAX_PAYLOAD_BYTES - 2) + "'}")))
                    .hasMessageContaining("65536 bytes at most");
            assertThatThrownBy(() -> table.check(new byte[Table.MAX_PAYLOAD_BYTES + 1]))
                    .hasMessageContaining("65536 bytes at most");
        }
    }
}
