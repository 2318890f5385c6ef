package dev.vwip.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Document;
import dev.vwip.schema.Reserved;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Sketch;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Structs, maps, lengths, defaults and redaction, against bytes derived from docs/reference/table-format.md. */
class Format2Test {
    private static final HexFormat HEX = HexFormat.of();
    private static final String SLOT = "@slot 1:item:string{max-length='4'} [2:count:uint8] ; ";
    private static final Table HERO = table(
            "1:bag:list{of='slot' max-length='40'}=[] 2:scores:map{of='int8'}= [3:held:slot] [4:chests:map{of='slot'}] [5:a.b:bool]");

    private static Table table(String body) {
        return Table.of(Sketch.schema(SLOT + body));
    }

    private static JsonNode json(String text) {
        return Table.parseJson(text.replace('\'', '"'));
    }

    private static byte[] frozen(String extension) throws IOException {
        return Files.readAllBytes(TestFiles.testdata("frozen/schema/format-2." + extension));
    }

    @Test
    void theFrozenFormatsStayAsTheyAre() throws IOException {
        Table table = Table.fromBytes(frozen("vwt"));
        JsonNode values = Table.parseJson(Files.readString(TestFiles.testdata("frozen/schema/format-2.json")));
        assertThat(Table.parse("xml", frozen("xml")).toBytes()).isEqualTo(frozen("vwt"));
        assertThat(table.fingerprint()).hasToString("31960cb2-54f9-885b-87fc-be0b1adfe2d5");
        assertThat(table.decode(frozen("payload"))).isEqualTo(values);
        assertThat(table.encode(values)).isEqualTo(frozen("payload"));
        byte[] changed =
                table.update(frozen("payload"), json("{'bag.0.count':3,'bag.1':null,'flags.':null,'coins':1}"));
        byte[] delta = HEX.parseHex("03" + "0202" + "02010303" + "04" + "05010001" + "0c0100");
        assertThat(table.delta(frozen("payload"), changed)).isEqualTo(delta);
        assertThat(table.apply(frozen("payload"), delta)).isEqualTo(changed);
    }

    @Test
    void theFrozenIncludesAndNotesMeanWhatTheyMeant() throws IOException {
        Path file = TestFiles.testdata("frozen/schema/includes.xml");
        Schema schema = Document.read(file).requireSchema();
        Table table = Table.load(file);

        assertThat(schema.doc()).isEqualTo("What the language has that leaves no trace in a table.");
        assertThat(schema.reserved()).isEqualTo(new Reserved(Set.of(2, 10, 11, 12), Set.of("mana", "luck")));
        assertThat(schema.root().allProperties())
                .map(property -> property.name() + "|" + property.doc() + "|" + property.deprecated())
                .containsExactly("held|In the right hand.|", "tint||use held");
        assertThat(table.decode(table.encode(json("{'held':{'item':'axe'}}"))))
                .hasToString("{\"held\":{\"item\":\"axe\",\"dye\":{\"shade\":7}}}");
        assertThat(table.fingerprint()).hasToString("3e111ca4-f9a1-81ce-aa3d-50386cc8bb04");
    }

    @Test
    void aTableIsAsDocumented() {
        String header = "89565754" + "02" + "0100" + "0100" + "00" + "00";
        String struct = "01" + "0173" + "01" + "01" + "0178" + "0178" + "00" + "4701016100" + "0000" + "0100" + "00";
        String root = "01" + "07" + "0161" + "0161" + "00" + "454600" + "03" + "05" + "00" + "00";
        assertThat(table(
                                "@s 1:x:enum{values='a' fallback='a'}=a ; 7[visibility='owner' writer='bubble']:a:map{of='s' max-length='5'}")
                        .toBytes())
                .isEqualTo(TableFuzzer.sealed(HEX.parseHex(header + struct + root + "00000000")));
    }

    @Test
    void notesAndUnusedStructsChangeNoTable() {
        Table noted = table(
                "<doc>Hi</doc> <reserved nids='2'></reserved> 1[deprecated='old' visibility='all' writer='owner']:a:bool");
        assertThat(noted.toBytes())
                .isEqualTo(Table.of(Sketch.schema("1:a:bool")).toBytes());
        assertThat(noted.format()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1:a:slot                      | {'a':{'item':'x','count':2}} | 0405000178
            1:a:list{of='slot'}           | {'a':[{'item':'x'}]}         | 050103000178
            1:a:map{of='bool'}            | {'a':{'b':false,'a':true}}   | 0702016101016200
            1:a:map{of='string'}          | {'a':{'':'x'}}               | 0401000178
            1:a:string{max-length='1'}    | {'a':'😀'}                   | 04f09f9880
            1:a:uint8=7 [2:b:uint8=8 ]     | {}                           | 0700
            [1:a:bool 2:b:uint8=8 ]        | {'a':false}                  | 2100
            1[visibility='owner']:a:uint8 | {'a':3}                      | 0600
            """)
    void payloadsDerivedByHand(String body, String values, String hex) {
        for (Table table : new Table[] {table(body), CodecPropertiesTest.specialised(table(body))}) {
            assertThat(HEX.formatHex(table.encode(json(values)))).isEqualTo(hex);
            assertThat(table.encode(table.decode(HEX.parseHex(hex)))).isEqualTo(HEX.parseHex(hex));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1:a:string{max-length='1'}           | 026161             | it has 2 characters, and its max-length is 1
            1:a:list{of='bool' max-length='1'}   | 020200             | it has 2 elements, and its max-length is 1
            1:a:map{of='bool'}                   | 0702016201016100   | the keys of the map are repeated or out of order
            1:a:map{of='bool'}                   | 0702016101016100   | the keys of the map are repeated or out of order
            1:a:map{of='bool'}                   | 040101ff00         | the text is not UTF-8
            1:a:map{of='bool'}                   | 0401016102         | key 'a': the padding bits in byte 4 are not zero
            1:a:slot                             | 0400017800         | 1 byte left over at the end
            1:a:list{of='slot'}                  | 09010700056161616161 | element 0: property 'item': it has 5 characters, and its max-length is 4
            """)
    void badPayloads(String body, String hex, String why) {
        for (Table table : new Table[] {table(body), CodecPropertiesTest.specialised(table(body))}) {
            assertThatThrownBy(() -> table.check(HEX.parseHex(hex))).hasMessage("bad payload: property 'a': " + why);
        }
    }

    @Test
    void oneElementOfFortyCostsSevenBytes() {
        byte[] full = HERO.encode(json(IntStream.range(0, 40)
                .mapToObj(i -> "{'item':'i" + i + "','count':1}")
                .collect(joining(",", "{'bag':[", "]}"))));
        byte[] delta = HERO.delta(full, HERO.update(full, json("{'bag.3.count':9}")));
        assertThat(HEX.formatHex(delta)).isEqualTo("0102" + "010b" + "010309");
        assertThat(HERO.changes(delta)).isEqualTo(json("{'bag.3.count':9}"));
        assertThat(HERO.bitsByChange(delta)).isEqualTo(Map.of("bag", 40));
        assertThatThrownBy(() -> HERO.update(full, json("{'bag.40.item':'x'}")))
                .hasMessage("property 'bag': it has 41 elements, and its max-length is 40");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0102010b00           | does not apply to this state: property 'bag': element 3: the list has only 0
            0102010200           | does not apply to this state: property 'bag': element 0: it is absent, so it cannot be edited
            010800               | does not apply to this state: property 'held': it is absent, so it cannot be edited
            010e00               | bad delta: property 'a.b': a value of the type bool cannot be edited
            0102020401           | bad delta: property 'bag': its changes are repeated or out of order
            010501016103         | bad delta: property 'scores': there is no operation 3
            """)
    void badDeltas(String hex, String why) {
        assertThatThrownBy(() -> HERO.apply(HERO.encode(json("{}")), HEX.parseHex(hex)))
                .hasMessageEndingWith(why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bag.1.count      | 9            | bag    | [{'item':'a'},{'item':'b','count':9}]
            bag.2.item       | null         | bag    | [{'item':'a'},{'item':'b'},{'item':'null'}]
            bag.0            | null         | bag    | [{'item':'b'}]
            bag.0-           | null         | bag    | []
            bag.0            | {"item":"z"} | bag    | [{'item':'z'},{'item':'b'}]
            bag              | null         | bag    | []
            scores.x.y       | -1           | scores | {'k':1,'x.y':-1}
            scores.k         | null         | scores | {}
            held.item        | q            | held   | {'item':'q'}
            chests.x\\.y.item | q           | chests | {'x.y':{'item':'q'}}
            a.b              | yes          | a.b    | true
            """)
    void aPathSetsOnePart(String path, String typed, String name, String expected) {
        byte[] before = HERO.encode(json("{'bag':[{'item':'a'},{'item':'b'}],'scores.k':1}"));
        JsonNode value = HERO.parseValue(path, typed);
        JsonNode after = HERO.decode(HERO.update(before, ((ObjectNode) json("{}")).set(path, value)));
        assertThat(after.get(name)).isEqualTo(json(expected));
        if (!value.isNull()) {
            assertThat(HERO.valueAt(after, path)).isEqualTo(value);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            bga.0.item   | unknown property 'bga'; did you mean 'bag'?
            bag.0.itme   | property 'bag': unknown property 'itme'; did you mean 'item'?
            bag.first    | property 'bag': a list takes an index from 0, not 'first'
            bag.-1.item  | property 'bag': a list takes an index from 0, not '-1'
            held.item.0  | property 'held': property 'item': a value of the type string has no part '0'
            """)
    void aPathThatTheSchemaLacksIsNamed(String path, String message) {
        assertThatThrownBy(() -> HERO.parseValue(path, "x")).hasMessage(message);
        assertThatThrownBy(() -> HERO.valueAt(json("{}"), path)).hasMessage(message);
        assertThatThrownBy(() -> HERO.encode(json("{'" + path + "':'x'}"))).isInstanceOf(BadInputException.class);
    }

    @Test
    void anIndexBeyondTheListIsAbsentAndCannotBeSet() {
        assertThat(HERO.valueAt(json("{'bag':[]}"), "bag.3.count").isMissingNode())
                .isTrue();
        assertThatThrownBy(() -> HERO.encode(json("{'bag.3.item':'x'}")))
                .hasMessage("property 'bag': element 3: the list has only 0; index 0 adds one");
    }

    @Test
    void everyMissingPropertyIsNamed() {
        Table table = table("1:a:bool 2:b:bool 3:c:bool=no 4:d:bool [5:e:bool 6:f:bool] / 7:g:bool 8:h:bool \\");
        assertThatThrownBy(() -> table.encode(json("{'e':true}")))
                .hasMessage(
                        "the properties 'a', 'b' and 'd' are required; the property 'f' is required with 'e'; one of 'g', 'h' is required");
        assertThatThrownBy(() -> table.newState().toBytes())
                .hasMessage("the properties 'a' (nid 1), 'b' (nid 2) and 'd' (nid 4) are required");
    }

    @Test
    void nullTakesAGroupAwayThoughItHasADefault() {
        Table table = table("[1:a:bool 2:b:uint8=8 ]");
        assertThat(table.decode(table.update(table.encode(json("{'a':true}")), json("{'b':null}"))))
                .isEmpty();
    }

    @Test
    void aRedactedPayloadLacksWhatIsTheOwnersThoughItIsRequired() {
        Table table = table("1:a:bool / 2[visibility='owner']:pin:uint8 3:open:bool \\");
        byte[] redacted = table.redact(table.encode(json("{'a':true,'pin':77}")));
        assertThat(HEX.formatHex(redacted)).isEqualTo("03");
        assertThat(table.decode(redacted)).isEqualTo(json("{'a':true}"));
        assertThatThrownBy(() -> table.update(redacted, json("{'pin':1}"))).hasMessageContaining("owner only");
        assertThatThrownBy(() -> table.apply(redacted, HEX.parseHex("010301"))).hasMessageContaining("owner only");
        assertThatThrownBy(() -> table.encode(json("{'a':true}"))).hasMessageContaining("required");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1:a:enum{values='a b c'} | {'a':'a'}  | 1:a:enum{values='b c' fallback='c'}    | {'a':'c'}
            1:a:enum{values='a b c'} | {'a':'b'}  | 1:a:enum{values='b c'}                 | {'a':'b'}
            1:a:enum{values='a b c'} | {'a':'a'}  | 1:a:enum{values='b c'}                 | has no value 'a', and no fallback
            1:a:int16                | {'a':-5}   | 1:a:int64 2:b:slot={"item":"x"}        | {'a':-5,'b':{'item':'x'}}
            1:a:int16                | {'a':-5}   | 1:a:uint64                             | -5 is outside uint64's range 0..18446744073709551615
            1:a:uint8                | {'a':200}  | 1:a:float32                            | {'a':200.0}
            1:a:range{min='0' max='1' step='0.1'} | {'a':0.3} | 1:a:range{min='-1' max='2' step='0.1'} | {'a':0.3}
            1:a:string               | {'a':'hi'} | 1:a:bytes                              | {'a':'aGk='}
            1:a:map{of='slot'} | {'a':{'k':{'item':'x','count':3}}} | @t 2:count:int32=1 3:c:bool=no ; 1:a:map{of='t'} | {'a':{'k':{'count':3,'c':false}}}
            1:a:float32              | {'a':1}    | 1:a:int32                              | 'a' (nid 1) is int32, but was sent as float32
            """)
    void projectionConvertsValues(String senders, String values, String readers, String expected) {
        Table sender = table(senders);
        Table reader = table(readers);
        byte[] payload = sender.encode(json(values));
        if (expected.startsWith("{")) {
            assertThat(reader.decode(reader.project(sender, payload))).isEqualTo(json(expected));
        } else {
            assertThatThrownBy(() -> reader.project(sender, payload)).hasMessageEndingWith(expected);
        }
    }

    @Test
    void aStateReachesIntoStructsAndMaps() {
        Field held = HERO.field("held");
        Field chests = HERO.field("chests");
        State state = HERO.newState().setStruct(held, held.newState().setString(held.member("item"), "axe"));
        assertThat(state.length(HERO.field("bag"))).as("the default").isZero();
        assertThat(state.has(HERO.field("bag"))).isFalse();
        state.read(
                HERO.update(state.toBytes(), json("{'chests':{'k':{'item':'x','count':4}},'scores':{'a':-1,'b':2}}")));
        assertThat(state.getStruct(held).getString(held.member(1))).isEqualTo("axe");
        Elements entries = state.elements(chests);
        assertThat(entries.next()).isTrue();
        assertThat(entries.key()).isEqualTo("k");
        assertThat(entries.current().getStruct(entries.field()).getLong(chests.member("count")))
                .isEqualTo(4);
        assertThat(entries.next()).isFalse();
        assertThatThrownBy(entries::key).isInstanceOf(NoSuchElementException.class);
        Elements scores = state.elements(HERO.field("scores"));
        assertThat(scores.next()).isTrue();
        assertThat(scores.next()).isTrue();
        assertThat(scores.key() + scores.current().getLong(scores.field())).isEqualTo("b2");
        assertThatThrownBy(() -> held.newState().setString(held.member("item"), "sword"))
                .hasMessageContaining("max-length is 4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01 0173 01 01 0178 00 00 4600 000000 00  01 01 0161 00 00 4600 000000 00 | there is no earlier struct number 0
            00 01 01 0161 00 00 00 000000 00                                         | not in normal form
            00 01 01 0161 00 00 00 050000 00                                         | not in normal form
            00 01 01 0161 00 00 00 000500 00                                         | cannot have the max-length 5
            00 01 01 0161 00 00 00 00000102 00                                       | the default of 'a' (nid 1) is bad
            00 01 01 0161 00 00 0e 00000201ff 00                                     | the default of 'a' (nid 1) is bad
            """)
    void anUntrustedTableIsChecked(String body, String why) {
        byte[] vwt = TableFuzzer.sealed(HEX.parseHex("8956575402010001000000" + body.replace(" ", "") + "00000000"));
        assertThatThrownBy(() -> Table.fromBytes(vwt))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(why);
    }
}
