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
            1:a:bool [2:b:bool]            | 1:a:bool                         | ""
            1:a:bool                       | 1:a:bool 2:b:bool                | required-added NEW_READERS
            [1:a:bool]                     | [1:a:bool 2:b:bool]              | required-added NEW_READERS
            / 1:a:bool (2:b:bool 3:c:bool) \\ | / 1:a:bool 2:b:bool \\        | required-removed OLD_READERS
            1:a:bool [2:b:bool]            | 1:a:bool 2:b:bool                | made-required NEW_READERS
            1:a:bool 2:b:bool              | 1:a:bool [2:b:bool]              | made-optional OLD_READERS
            [1:a:uint8]                    | [1:a:uint16]                     | type-changed BOTH
            1:a:mesh{href='urn:x'}         | 1:a:mesh{href='urn:y'}           | type-changed BOTH
            1:a:bool                       | 1:b:bool                         | semantic-changed BOTH, renamed NOBODY
            [1:a:bool]                     | [2:a:bool]                       | name-reused BOTH
            / 1:a:bool 2:b:bool \\         | / 1:a:bool 2:b:bool 3:a:bool \\  | arm-added OLD_READERS
            / 1:a:bool 2:b:bool 3:c:bool \\ | / 1:a:bool 2:b:bool \\          | arm-removed NEW_READERS
            [1:a:bool] [2:b:bool]          | [/ 1:a:bool 2:b:bool \\]         | arms-changed NEW_READERS
            <interface restriction='required'>i</interface> 1:a:bool | 1:a:bool | interface-removed OLD_READERS
            <interface restriction='optional'>i</interface> 1:a:bool | 1:a:bool | ""
            """)
    void aBreakFailsOnlyWhereTheOldVersionIsClaimed(String before, String after, String expected) {
        Schema old = Sketch.schema("1.9", "1.0", before);
        Verdict claimed = compare(old, Sketch.schema("1.10", "1.9", after));
        assertThat(changes(claimed)).isEqualTo(expected);
        assertThat(claimed.failed()).isEqualTo(!expected.isEmpty());
        assertThat(compare(old, Sketch.schema("1.10", "1.10", after)).failed()).isFalse();
    }

    @Test
    void theVersionMustRiseWithTheContent() {
        Schema old = Sketch.schema("1.1", "1.1", "1:a:bool [2:b:bool]");
        assertThat(changes(compare(old, Sketch.schema("1.1", "1.1", "[2:b:bool] 1:a:bool"))))
                .isEmpty();
        Verdict same = compare(old, Sketch.schema("1.1", "1.1", "1:a:bool"));
        assertThat(changes(same)).isEqualTo("version-unchanged NOBODY");
        assertThat(same.failed()).isTrue();
        assertThat(changes(compare(old, Sketch.schema("1:a:bool")))).isEqualTo("version-decreased NOBODY");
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
    void versionsBelongToOneProvider() {
        Schema ours = Document.parse("a", Sketch.xml("target='entity' version='1.0' id='urn:a'", "1:a:bool"))
                .requireSchema();
        Schema theirs = Document.parse("b", Sketch.xml("target='entity' version='2.0' id='urn:b'", "1:a:bool"))
                .requireSchema();
        assertThat(changes(compare(ours, theirs))).isEqualTo("id-changed BOTH");
        assertThat(compare(ours, theirs).failed()).isTrue();
    }
}
