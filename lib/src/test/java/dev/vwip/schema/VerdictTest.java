package dev.vwip.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    private static Verdict compare(Schema old, Schema current) {
        return Verdict.of(List.of(old), current).get(0);
    }

    private static String changes(Verdict verdict) {
        return verdict.changes().stream()
                .map(c -> c.kind().rule() + " " + c.breaks())
                .collect(joining(", "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1:a:bool [2:b:bool]            | [2:b:bool] (1:a:bool)            | ""
            1:a:enum{values='x y'}         | 1:a:enum{values='y, x'}          | ""
            1:a:bool                       | 1:a:bool [2:b:bool 3:c:bool]     | ""
            1:a:bool [2:b:bool]            | 1:a:bool                         | not-reserved NOBODY
            1:a:bool [2:b:bool]            | 1:a:bool <reserved nids='2'></reserved> | ""
            1:a:bool <reserved nids='2'></reserved> | 1:a:bool                | not-reserved NOBODY
            1:a:bool <reserved nids='2'></reserved> | 1:a:bool [2:b:bool]     | nid-reused BOTH
            1:a:bool <reserved names='b'></reserved> | 1:a:bool [2:b:bool]    | name-reused BOTH
            1:a:enum{values='x y'}         | 1:a:enum{values='x y z'}         | type-changed OLD_READERS
            1:a:enum{values='x y' fallback='x'} | 1:a:enum{values='x y z' fallback='x'} | ""
            1:a:enum{values='x y'}         | 1:a:enum{values='x'}             | type-changed NEW_READERS
            1:a:range{min='0' max='1' bits='8'} | 1:a:range{min='0' max='2' bits='8'} | type-changed OLD_READERS
            1:a:range{min='0' max='1' bits='8'} | 1:a:range{min='0' max='1' bits='9'} | type-changed NOBODY
            1:a:string{max-length='4'}     | 1:a:string{max-length='5'}       | type-changed OLD_READERS
            1:a:uint8                      | 1:a:int8                         | type-changed BOTH
            1:a:bool                       | 1:a:bool 2:b:bool=no             | ""
            1:a:bool 2:b:bool=no           | 1:a:bool 2:b:bool=false          | ""
            1:a:bool 2:b:bool=no           | 1:a:bool 2:b:bool=yes            | default-changed NOBODY
            1:a:bool                       | 1[visibility='owner']:a:bool     | access-changed NOBODY, made-private OLD_READERS
            1:a:bool                       | 1[writer='bubble']:a:bool        | access-changed NOBODY
            @s 1:x:int8 ; 1:a:list{of='s'} | @s 1:x:int16 ; 1:a:list{of='s'}  | type-changed OLD_READERS
            @s 1:x:int8 ; 1:a:s 2:b:s      | @s 1:x:int8 2:y:bool ; 1:a:s 2:b:s | required-added NEW_READERS
            @s 1:x:int8 ; 1:a:s            | @t 1:x:int8 [2:y:bool] ; 1:a:t   | renamed NOBODY
            1:a:bool                       | 1:a:bool 2:b:bool                | required-added NEW_READERS
            [1:a:bool]                     | [1:a:bool 2:b:bool]              | required-added NEW_READERS
            / 1:a:bool (2:b:bool 3:c:bool) \\ | / 1:a:bool 2:b:bool \\        | required-removed OLD_READERS, not-reserved NOBODY
            1:a:bool [2:b:bool]            | 1:a:bool 2:b:bool                | made-required NEW_READERS
            1:a:bool 2:b:bool              | 1:a:bool [2:b:bool]              | made-optional OLD_READERS
            [1:a:uint8]                    | [1:a:uint16]                     | type-changed OLD_READERS
            1:a:mesh{href='urn:x'}         | 1:a:mesh{href='urn:y'}           | type-changed BOTH
            1:a:bool                       | 1:b:bool                         | semantic-changed BOTH, renamed NOBODY
            [1:a:bool]                     | [2:a:bool]                       | name-reused BOTH, not-reserved NOBODY
            / 1:a:bool 2:b:bool \\         | / 1:a:bool 2:b:bool 3:a:bool \\  | arm-added OLD_READERS
            / 1:a:bool 2:b:bool 3:c:bool \\ | / 1:a:bool 2:b:bool \\          | arm-removed NEW_READERS, not-reserved NOBODY
            [1:a:bool] [2:b:bool]          | [/ 1:a:bool 2:b:bool \\]         | arms-changed NEW_READERS
            <interface restriction='required'>i</interface> 1:a:bool | 1:a:bool | interface-removed OLD_READERS
            <interface restriction='optional'>i</interface> 1:a:bool | 1:a:bool | ""
            """)
    void aBreakFailsOnlyWhereTheOldVersionIsClaimed(String before, String after, String expected) {
        Schema old = Sketch.schema("1.9", "1.0", before);
        Verdict claimed = compare(old, Sketch.schema("1.10", "1.9", after));
        assertThat(changes(claimed)).isEqualTo(expected);
        assertThat(claimed.failed()).isEqualTo(expected.contains("READERS") || expected.contains("BOTH"));
        assertThat(compare(old, Sketch.schema("1.10", "1.10", after)).failed()).isFalse();
    }

    @Test
    void theVersionMustRiseWithTheContent() {
        Schema old = Sketch.schema("1.1", "1.1", "1:a:bool [2:b:bool]");
        assertThat(changes(compare(old, Sketch.schema("1.1", "1.1", "[2:b:bool] 1:a:bool"))))
                .isEmpty();
        Verdict same = compare(old, Sketch.schema("1.1", "1.1", "1:a:bool"));
        assertThat(changes(same)).isEqualTo("version-unchanged NOBODY, not-reserved NOBODY");
        assertThat(same.failed()).isTrue();
        assertThat(changes(compare(old, Sketch.schema("1:a:bool"))))
                .isEqualTo("version-decreased NOBODY, not-reserved NOBODY");
    }

    @Test
    void whatAnyOlderVersionRetiredStaysRetired() {
        Schema first = Sketch.schema("1.0", "1.0", "1:a:bool [2:b:bool]");
        Schema second = Sketch.schema("1.1", "1.0", "1:a:bool");
        Schema third = Sketch.schema("1.2", "1.1", "1:a:bool [2:c:string] [3:b:bool]");
        assertThat(compare(second, third).failed()).isFalse();
        Verdict withHistory = Verdict.of(List.of(second, first), third).get(1);
        assertThat(changes(withHistory)).isEqualTo("nid-reused BOTH, name-reused BOTH");
        assertThat(withHistory.failed()).isTrue();
    }

    @Test
    void aDirectionChoosesWhoMustNotBreak() {
        List<Schema> old = List.of(Sketch.schema("1:a:uint8"));
        Schema wider = Sketch.schema("1.1", "1.0", "1:a:uint16");
        assertThat(Verdict.of(old, wider, Verdict.Direction.OLD_READERS).get(0).failed())
                .isTrue();
        assertThat(Verdict.of(old, wider, Verdict.Direction.NEW_READERS).get(0))
                .hasToString("1.0 -> 1.1: old readers break, new readers ok (only new readers count): pass");
    }

    @Test
    void theHintIsAnElementToPasteAndNotesNeedNoNewVersion() {
        Schema old = Sketch.schema("1:a:bool [4:mana:bool] [7:c:bool]");
        assertThat(compare(old, Sketch.schema("1.1", "1.0", "1:a:bool")).changes())
                .singleElement()
                .extracting(Change::message)
                .asString()
                .contains("'mana' (nid 4), 'c' (nid 7) are gone; add <reserved nids=\"4 7\" names=\"c mana\"/>");
        Schema noted = Sketch.schema(
                "<doc>Hi</doc> <reserved nids='9'></reserved> 1[deprecated='old']:a:bool [4:mana:bool] [7:c:bool]");
        assertThat(compare(old, noted).changes()).isEmpty();
    }

    @Test
    void versionsBelongToOneProvider() {
        Schema ours = Document.parse("a", Sketch.xml("target='entity' version='1.0' id='urn:a'", "1:a:bool"))
                .requireSchema();
        Schema theirs = Document.parse("b", Sketch.xml("target='entity' version='2.0' id='urn:b'", "1:a:bool"))
                .requireSchema();
        assertThat(changes(compare(ours, theirs))).isEqualTo("id-changed BOTH");
        assertThat(compare(ours, theirs).failed()).isTrue();
    }
}
