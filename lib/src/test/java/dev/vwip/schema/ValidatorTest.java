package dev.vwip.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.blat.Blat;
import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.diagnostic.Report;
import dev.vwip.schema.syntax.FileFindings;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidatorTest {
    private static List<Diagnostic> findings(byte[] xml) {
        return new Validator().add("s.xml", xml).report(false).diagnostics();
    }

    private static String places(List<Diagnostic> findings) {
        return findings.stream()
                .map(d -> d.line() + ":" + d.column() + " " + d.rule())
                .collect(joining(", "));
    }

    @Test
    void theSourceDocumentsExampleHasOnlyWarnings() throws IOException {
        Report report = new Validator()
                .add(TestFiles.shared("source-documents/example-schema.xml"))
                .report(false);
        assertThat(places(report.diagnostics()))
                .isEqualTo("3:3 stray-text, 4:37 unresolved-interface, 5:37 duplicate-interface");
        assertThat(report.failed()).isFalse();
    }

    @Test
    void theShippedSchemasAreClean() throws IOException {
        Report report = new Validator()
                .add(TestFiles.testdata("schemas"))
                .addInterfaces(TestFiles.testdata("interfaces"))
                .report(true);
        assertThat(report.summary()).isEqualTo("7 files: 0 errors, 0 warnings");
    }

    @Test
    void aNamespaceIsBlamedOnlyWhereTheElementIsOurs() {
        assertThat(findings("<vwipschema xmlns='urn:x'/>".getBytes(UTF_8))
                        .get(0)
                        .message())
                .endsWith("remove xmlns=\"urn:x\"");
        assertThat(findings("<blat xmlns='urn:x'/>".getBytes(UTF_8)).get(0).message())
                .startsWith("<blat> is not the root of a schema; expected vwipschema");
    }

    @Test
    void oneRunFindsAllThatJaxbLetsThrough() {
        String xml = """
                <vwipschema target="entity" version="1.0" compatable="1.0">
                  <property nid="9999999999"><name>a</name><type>strng</type></property>
                  <property
                      nid="abc"><name>b c</name><type hrf="x>y">bool</type><type>bool</type></property>
                  <!-- <optional> --><optinal><property/></optinal>
                  <optional><property nid="7"><name>a</name></property></optional> ?
                  <property nid = '7'><name>d</name><type bits="3">bool</type></property>
                </vwipschema>""";
        assertThat(findings(xml.getBytes(UTF_8)).stream()
                        .map(Diagnostic::toString)
                        .collect(joining("\n")))
                .isEqualTo("""
                s.xml:1:43: error: <vwipschema> has no attribute 'compatable'; did you mean 'compatible'? [unknown-attribute]
                s.xml:2:13: error: a nid is a whole number from 1 to 2147483647, not '9999999999' [invalid-nid]
                s.xml:2:50: error: unknown type 'strng'; did you mean 'string'? [unknown-type]
                s.xml:4:7: error: a nid is a whole number from 1 to 2147483647, not 'abc' [invalid-nid]
                s.xml:4:23: error: 'b c' has a space: use letters, digits, '_', '-' and '.' [invalid-name]
                s.xml:4:39: error: <type> has no attribute 'hrf'; did you mean 'href'? [unknown-attribute]
                s.xml:4:60: error: this property already has a <type> [duplicate-element]
                s.xml:5:22: error: <vwipschema> has no element <optinal>; did you mean 'optional'? [unknown-element]
                s.xml:6:13: error: <property> needs a <type> [missing-element]
                s.xml:6:37: error: the name 'a' is already used on line 2; only different arms of one switch may share a name [duplicate-name]
                s.xml:6:68: warning: text directly inside <vwipschema> is ignored; remove it or make it a comment [stray-text]
                s.xml:7:13: error: nid 7 is already used on line 6 [duplicate-nid]
                s.xml:7:43: error: the type bool takes no 'bits' [invalid-type]""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1:größe:bool 2:名前:bool 3:नाम:bool 4:𠮷:bool |
            / 1:a:bool (2:a:uint8 [3:b:bool]) \\         |
            / 1:a:bool 2:b:bool \\ / 3:a:bool 4:c:bool \\ | duplicate-name
            / 1:a:bool 1:b:bool \\                       | duplicate-nid
            0:a:bool                                     | invalid-nid
            :a:bool                                      | missing-attribute
            1:9a:bool                                    | invalid-name
            1:a:bool [ ]                                 | empty-group
            ""                                           | empty-schema
            1:a:range{min='0' max='1'}                   | invalid-type
            1:a:range{min='0' max='1' step='0.3'}        | invalid-type
            1:a:range{min='0' max='1' step='0,5'}        | invalid-type
            1:a:range{min='1' max='1' bits='8'}          | invalid-type
            1:a:range{min='0' max='1e999999999' step='1'} | invalid-type
            1:a:range{min='0' max='1' step='1e-10'}      | invalid-type
            1:a:range{min='0' max='1' bits='2' step='1'} | invalid-type
            1:a:vec3{bits='8'}                           | invalid-type
            1:a:quat{bits='3'}                           | invalid-type
            1:a:enum{values='x y x'}                     | invalid-type
            1:a:list                                     | invalid-type
            1:a:list{of='list'}                          | invalid-type
            1:a:list{of='strin'}                         | unknown-type
            1:a:mesh{href='a b'}                         | invalid-value
            1:a:list{of='animation' href='urn:vwip:blat:1'} |
            1:a:mesh{href='model/gltf-binary'}           |
            1:a:mesh{href='urn:example:blat:1'}          |
            1:a:mseh{href='urn:vwip:blat:1'}             | unknown-type
            """)
    void rulesOfTheBody(String body, String rule) {
        assertThat(findings(Sketch.xml(body)).stream().map(Diagnostic::rule).collect(joining()))
                .isEqualTo(rule == null ? "" : rule);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            mesh  | urn:vwip:blat:2   | is an unknown version of BLAT; this vwip reads 'CURRENT'
            mesh  | urn:vwip:blat:1.0 | does not name BLAT; did you mean 'CURRENT'?
            mesh  | urn:vwip:balt:1   | does not name BLAT; did you mean 'CURRENT'?
            mesh  | URN:VWIP:BLAT:1   | does not name BLAT; did you mean 'CURRENT'?
            mesh  | urn:vwip:blat     | does not name BLAT; did you mean 'CURRENT'?
            mesh  | BLAT              | does not name BLAT; did you mean 'CURRENT'?
            sound | urn:vwip:blat:1   | is the format of a mesh or an animation, not of sound
            """)
    void aDoubtfulBlatHrefIsAWarning(String type, String href, String why) {
        String xml = """
                <vwipschema target="entity" version="1.0"><property nid="1"><name>a</name>
                <type href="%s">%s</type></property></vwipschema>""".formatted(href, type);
        assertThat(findings(xml.getBytes(UTF_8)))
                .singleElement()
                .hasToString("s.xml:2:7: warning: '%s' %s [blat-href]", href, why.replace("CURRENT", Blat.NAMESPACE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            target='entity' version='1.10' compatible='1.9' | ""
            target='entity' version='1.9' compatible='1.10' | 1:43 invalid-version
            target='entity' version='1'                     | 1:29 invalid-version
            target='entity' version='1.256'                 | 1:29 invalid-version
            target='entity' version='1.0.0'                 | 1:29 invalid-version
            target='entity'                                 | 1:1 missing-attribute
            target='Entity' version='1.0'                   | 1:13 invalid-value
            target='entity' version='1.0' xmlns='urn:x'     | 1:1 unknown-element
            target='interface'                              | 2:11 invalid-interface
            """)
    void rulesOfTheRoot(String attributes, String expected) {
        assertThat(places(findings(Sketch.xml(attributes, "1:a:bool")))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            required | 1:a:bool 2:b:uint8                          |
            required | / (1:a:bool 2:b:uint8) (3:a:bool 4:b:uint8) \\ |
            required | 1:a:bool [2:b:uint8]                        | interface-missing
            required | 1:a:bool / 2:b:uint8 3:x:bool \\            | interface-missing
            required | 1:a:bool 2:b:uint16                         | interface-type
            required | 1:a:bool{href='urn:x'} 2:b:uint8            | interface-type
            required | 1:a:bool 2:b:uint8 [3:c:bool]               | interface-type
            optional | 1:x:bool                                    |
            optional | [1:a:bool 2:b:uint8 [3:c:string]]           |
            optional | [1:a:bool [2:b:uint8]]                      | interface-partial
            optional | 1:a:bool                                    | interface-partial
            """)
    void anInterfaceIsCheckedInEveryVariant(String restriction, String body, String rule) {
        Report report = new Validator()
                .add("s.xml", Sketch.xml("<interface restriction='" + restriction + "'>urn:i</interface>" + body))
                .add("i.xml", Sketch.xml("target='interface' id='urn:i'", ":a:bool :b:uint8 [:c:string]"))
                .report(false);
        assertThat(report.diagnostics().stream().map(Diagnostic::rule).collect(joining()))
                .isEqualTo(rule == null ? "" : rule);
    }

    @Test
    void anInterfaceWithNoIdIsFoundByItsFileName() {
        Report report = new Validator()
                .add(
                        "s.xml",
                        Sketch.xml("<interface restriction='required'>https://example.org/named</interface> 1:b:bool"))
                .add("named.xml", Sketch.xml("target='interface'", ":a:bool"))
                .report(false);
        assertThat(places(report.diagnostics())).isEqualTo("2:35 interface-missing");
    }

    @Test
    void howAFileIsSavedChangesNothing() throws IOException {
        String clean = Files.readString(TestFiles.testdata("frozen/schema/every-type.xml"));
        Schema expected = Document.parse("s", clean.getBytes(UTF_8)).requireSchema();
        String marked = (char) 0xfeff + clean.replace("\n", "\r\n");
        String padded = clean.replaceAll("<(name|type)>([^<]+)", "<$1>\n\t$2" + (char) 0xa0)
                .replaceAll("(nid|min|of|id)=\"([^\"]+)", "$1=\" $2 ");
        for (byte[] saved : List.of(
                marked.getBytes(UTF_8), marked.getBytes(UTF_16LE), marked.getBytes(UTF_16BE), padded.getBytes(UTF_8))) {
            assertThat(Document.parse("s", saved).requireSchema()).isEqualTo(expected);
        }
        assertThat(places(findings(clean.getBytes(ISO_8859_1)))).matches("32:\\d+ encoding");
    }

    @ParameterizedTest
    @CsvSource({"tr", "de"})
    void theLocaleChangesNothing(String language) {
        byte[] broken = "<vwipschema><a></vwipschema>".getBytes(UTF_8);
        List<Diagnostic> expected = findings(broken);
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(language));
        try {
            assertThat(findings(broken)).isEqualTo(expected);
            assertThat(places(findings(Sketch.xml("0:a:uint8 2:b:range{min='0' max='1' step='0.5'}"))))
                    .isEqualTo("2:11 invalid-nid");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aDoctypeIsRefusedAndNothingIsLoaded(@TempDir Path directory) throws IOException {
        Path outside = Files.writeString(directory.resolve("outside.txt"), "inserted");
        String xml =
                "<?xml version='1.0'?>\n<!DOCTYPE vwipschema [<!ENTITY x SYSTEM '%s'>]>\n<vwipschema>&x;</vwipschema>";
        assertThat(places(findings(xml.formatted(outside.toUri()).getBytes(UTF_8))))
                .isEqualTo("2:1 doctype");
    }

    @Test
    void aLateXmlDeclarationIsNamed() {
        assertThat(findings("\n<?xml version='1.0'?><vwipschema/>".getBytes(UTF_8)))
                .singleElement()
                .asString()
                .startsWith("s.xml:2:1: error: <?xml ...?> must be the very first thing");
    }

    @Test
    void aDirectoryStandsForItsSchemasAlone(@TempDir Path directory) throws IOException {
        Files.writeString(directory.resolve("pom.xml"), "<!DOCTYPE project><project/>");
        Files.writeString(Files.createDirectory(directory.resolve(".git")).resolve("hidden.xml"), "<vwipschema");
        assertThat(places(new Validator().add(directory).report(false).diagnostics()))
                .isEqualTo("1:1 no-schema");
        Files.write(Files.createDirectory(directory.resolve("sub")).resolve("A.XML"), Sketch.xml("1:a:bool"));
        Files.writeString(directory.resolve("misspelt.xml"), "<vwipshema/>");
        Files.writeString(directory.resolve("empty.xml"), "");
        Report report = new Validator()
                .add(directory)
                .add(directory.resolve("sub/A.XML"))
                .report(false);
        assertThat(report.summary()).isEqualTo("3 files: 2 errors, 0 warnings");
    }

    @Test
    void manyFilesAreAllRead(@TempDir Path directory) throws IOException {
        for (int i = 0; i < 301; i++) {
            Files.write(directory.resolve(i + ".xml"), Sketch.xml((i % 100) + ":a:bool"));
        }
        assertThat(new Validator().add(directory).report(false).summary()).isEqualTo("301 files: 4 errors, 0 warnings");
    }

    @Test
    void inputPastALimitIsRefused() {
        String tooMany = IntStream.rangeClosed(1, 1025)
                .mapToObj(i -> i + ":p" + i + ":bool ")
                .collect(joining());
        String wordy = IntStream.rangeClosed(1, 50)
                .mapToObj(i -> i + ":p" + i + ":bool{href='" + "x".repeat(2000) + "'} ")
                .collect(joining());
        assertThat(places(findings(Sketch.xml(tooMany)))).isEqualTo("1026:1 limit");
        assertThat(places(findings(Sketch.xml(wordy)))).isEqualTo("1:1 limit");
        assertThat(findings(Sketch.xml("[".repeat(32) + "1:a:bool" + "]".repeat(32))))
                .isEmpty();
        assertThat(findings(Sketch.xml("[".repeat(50_000))))
                .extracting(Diagnostic::rule)
                .containsExactly("limit");
        assertThat(places(findings(new byte[Document.MAX_BYTES + 1]))).isEqualTo("1:1 limit");
        assertThat(findings(("<vwipschema>" + "<x/>".repeat(1_000_000)).getBytes(UTF_8)))
                .hasSize(FileFindings.MAX_FINDINGS + 1);
    }
}
