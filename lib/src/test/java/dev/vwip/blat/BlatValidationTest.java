package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.SAXException;

class BlatValidationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <triangles>0 1 2</triangles>|<triangles>0 1 3</triangles>|20:20 index-out-of-range: index 3 is out of range: the mesh has 3 vertices, counted from 0
            0 0  0 1  1 1|0 0  0 2  1 1|25:20 index-out-of-range: index 2 is out of range: skin 'stalk' has 2 joints, counted from 0
            0 0  0 1  1 1|0 0  0 -1 1 1|25:20 index-out-of-range: index -1 is out of range: indices count from 0
            0 0  0 1  1 1|0 0  0 1. 1 1|25:20 bad-number: '1.' in <joints> is not a whole number
            1 0 0  0 1 0</pos|1 0 0  0 1</pos|16:5 count-mismatch: <positions> has 8 numbers, but vertices="3" calls for 9
            <times>0 2<|<times>0 2 3<|30:7 count-mismatch: <times> has 3 numbers, but keys="2" calls for 2
            2.5e-1|NaN|18:28 not-finite: 'NaN' in <texcoords> is not a finite 32-bit number
            2.5e-1|1e39|18:28 not-finite: '1e39' in <texcoords> is not a finite 32-bit number
            2.5e-1|<!-- x --><![CDATA[-INF]]>|18:47 not-finite: '-INF' in <texcoords> is not a finite 32-bit number
            2.5e-1|0,25|18:28 bad-number: '0,25' in <texcoords> is not a number: write a point for decimals, and spaces between numbers
            2.5e-1|1f|18:28 bad-number: '1f' in <texcoords> is not a number
            2.5e-1|−1|18:28 bad-number: '−1' in <texcoords> is not a number: it has the character U+2212
            "-3 0 0"|"-3 0 inf"|8:3 not-finite: 'inf' in 'translation' is not a finite 32-bit number
            "-3 0 0"|"-3 0"|8:3 count-mismatch: 'translation' takes 3 numbers with spaces between them, not '-3 0'
            name="base"|name="base" parent="tip"|6:3 joint-cycle: node 'tip' is its own ancestor: tip -> base -> tip
            0.5 1.5|0.5 0.5|34:18 key-order: key time 0.5 is not after the one before it, 0.5
            0.5 1.5|-1 1.5|34:14 invalid-value: '-1' in <times> is negative
            parent="base"|parent="bass"|6:3 unknown-name: there is no node named 'bass'
            mesh="pane"|mesh="leaf"|9:5 invalid-value: mesh 'leaf' is placed by its skin, so no node draws it
            name="leaf"|name="pane"|22:3 duplicate-name: there is already a mesh named 'pane'
            <joint node="base"/>|<joint node="tip"/>|13:5 duplicate-name: node 'tip' is already a joint of this skin
            <joint node="base"/>|<joint node="base"/><bone/>|12:25 unknown-element: <bone> cannot stand in <skin>
            <joint node="base"/>|<joint node="base"/> oops|12:26 unexpected-text: <skin> cannot hold text
            colour=|color=|5:3 unknown-attribute: <material> has no attribute 'color'
            %20|\\|5:3 invalid-value: texture 'maps/stained\\glass.png' is not a URI: write / between folders and %20 for a space
            <triangles>0 1 2</triangles>|``|15:3 missing-element: <mesh> needs <triangles>
            1 0  1 1  0.5|0 0  1 1  0.5|26:16 invalid-value: row 0 of <weights>, counted from 0, is all zeros
            0 0 1 .5|0 0 255 .5|19:36 invalid-value: '255' in <colours> is not from 0 to 1
            "0 0 1 1"|"0 0 0 0"|8:3 invalid-value: 'rotation' is all zeros; no rotation is 0 0 0 1
            "step"|"cubic"|33:5 invalid-value: 'interpolation' is 'cubic'; expected one of linear, step
            vertices="3"|vertices="99999999999"|15:3 limit: 'vertices' is '99999999999'; expected a whole number from 1 to 16777216
            blat:1|blat:2|3:1 unsupported-version: this is BLAT 'urn:vwip:blat:2', and this vwip reads urn:vwip:blat:1
            xmlns="urn:vwip:blat:1"|``|3:1 not-blat: the root is <blat>; expected <blat xmlns="urn:vwip:blat:1">
            </skin>|</skim>|14:5 xml-syntax: The element type "skin" must be terminated by the matching end-tag "</skin>".
            """)
    void placesEachFaultWithEitherLineEnding(String good, String bad, String expected) throws IOException {
        String xml = Samples.frozen().replaceFirst(Pattern.quote(good), Matcher.quoteReplacement(bad));
        assertThat(Samples.errors(Samples.stream(xml))).containsExactly(expected);
        assertThat(Samples.errors(Samples.stream(xml.replace("\n", "\r\n")))).containsExactly(expected);
    }

    @Test
    void saysThatAnEmptyFileIsEmpty() throws IOException {
        assertThat(Samples.errors(Samples.stream(""))).containsExactly("1:1 xml-syntax: the file is empty");
    }

    @Test
    void pointsAnotherFormatToImport() throws IOException {
        assertThat(Samples.errors(Samples.stream("v 0 0 0\n")))
                .containsExactly(
                        "1:1 xml-syntax: this is neither XML nor a blob; `vwip blat import` converts other model formats");
    }

    @Test
    void brokenXmlIsNotTakenForAnotherFormatWhateverItsEncoding() throws IOException {
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            assertThat(Samples.errors(new ByteArrayInputStream("\ufeff\r\n <blat".getBytes(charset))))
                    .singleElement()
                    .asString()
                    .contains("xml-syntax")
                    .doesNotContain("neither");
            assertThat(Samples.errors(new ByteArrayInputStream("\ufeff\r\n v 0 0 0".getBytes(charset))))
                    .singleElement()
                    .asString()
                    .contains("neither XML nor a blob");
        }
    }

    @Test
    void aByteOrderMarkOverrulesTheDeclaration() throws IOException {
        assertThat(Samples.frozen()).contains("encoding=\"UTF-8\"");
        for (String charset : List.of("UTF-16LE", "UTF-16BE")) {
            byte[] saved = ("\ufeff" + Samples.frozen()).getBytes(Charset.forName(charset));
            assertThat(Samples.xml(Blat.read(new ByteArrayInputStream(saved), "f")))
                    .isEqualTo(Samples.xml(Samples.read(Samples.frozen())));
        }
    }

    @Test
    void theDeclaredEncodingHoldsOnlyWithoutAMark() throws IOException {
        String xml = "<?xml version='1.0' encoding='ISO-8859-1'?>" + Samples.TRIANGLE.replace("\"m\"", "\"café\"");
        for (byte[] saved : List.of(xml.getBytes(ISO_8859_1), ("\ufeff" + xml).getBytes(UTF_8))) {
            assertThat(Samples.xml(Blat.read(new ByteArrayInputStream(saved), "f")))
                    .contains("\"café\"");
        }
    }

    @Test
    void keepsItsPlaceAcrossTheParsersBuffers() throws IOException {
        String xml = Samples.TRIANGLE
                .replace("vertices=\"3\"", "vertices=\"20001\"")
                .replace(
                        "0 0 0  1 0 0  0 1 0",
                        "\r\n0.125 0.25 0.5".repeat(10_000) + " 1 2 3".repeat(10_000) + " 1 x 3");
        assertThat(Samples.errors(Samples.stream(xml)))
                .containsExactly("10003:60018 bad-number: 'x' in <positions> is not a number");
    }

    @Test
    void readsWhatWindowsEditorsSave() throws IOException {
        String expected = Samples.xml(Samples.read(Samples.frozen()));
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
            String text =
                    "\ufeff" + Samples.frozen().replace("\n", "\r\n").replace("UTF-8", charset.replaceAll("[LB]E", ""));
            assertThat(Samples.xml(Blat.read(new ByteArrayInputStream(text.getBytes(Charset.forName(charset))), "f")))
                    .isEqualTo(expected);
        }
    }

    @Test
    void acceptsADoctypeAndReadsNoOtherFile(@TempDir Path dir) throws IOException {
        Path other = Files.writeString(dir.resolve("other"), "2");
        assertThat(Samples.errors(Samples.stream("<!DOCTYPE blat SYSTEM '" + other.toUri() + "'>" + Samples.TRIANGLE)))
                .isEmpty();
        String entity = "<!DOCTYPE blat [<!ENTITY two SYSTEM '" + other.toUri() + "'>]>"
                + Samples.TRIANGLE.replace("1 2<", "1 &two;<");
        assertThat(Samples.errors(Samples.stream(entity)))
                .singleElement()
                .asString()
                .contains("external-entity");
    }

    @Test
    void refusesWhatIsPastALimit() throws IOException {
        String root = "<blat xmlns='urn:vwip:blat:1' xmlns:x='x'>";
        Map<String, String> cases = Map.of(
                root + "<!--" + "x".repeat(17 << 20),
                "a tag or comment is longer than the limit of 16 MiB",
                root + "<x:a>".repeat(1001),
                "depth",
                root
                        + IntStream.range(0, 20_001)
                                .mapToObj(i -> "<x:a" + i + "/>")
                                .collect(Collectors.joining()),
                "more than 20000 different XML names",
                root + "<node name='n'>" + "<draw mesh='m'/>".repeat(200_000),
                "more than 200000 elements",
                root + "<node name='" + "n".repeat(257) + "'/>",
                "longer than 256 characters",
                root + "<a/>".repeat(200),
                "stopped after 100 errors",
                Samples.TRIANGLE.replace("1 2<", "1".repeat(129) + "<"),
                "longer than the 128 characters",
                "<!DOCTYPE blat [<!ENTITY a 'b'",
                "the file ends before its first element");
        for (Map.Entry<String, String> one : cases.entrySet()) {
            assertThat(Samples.errors(Samples.stream(one.getKey())))
                    .last()
                    .asString()
                    .contains(one.getValue());
        }
    }

    @Test
    void followsAChainOfAnyDepth() throws IOException {
        String nodes = IntStream.range(0, 30_000)
                .mapToObj(i -> "<node name='" + i + "' parent='" + (i + 1) + "' translation='1 0 0'/>")
                .collect(Collectors.joining());
        Model model = Samples.read(Samples.TRIANGLE.replace(
                "</blat>", nodes + "<node name='30000'/><node name='end' parent='0'><draw mesh='m'/></node></blat>"));
        assertThat(model.summary().bounds().orElseThrow().max()).containsExactly(30_001f, 1f, 0f);
    }

    @Test
    void theXsdAgreesOnTheSamplesAndOnWhatItCanSee() throws IOException, SAXException {
        ByteArrayOutputStream xsd = new ByteArrayOutputStream();
        Blat.writeXsd(xsd);
        Validator validator = SchemaFactory.newDefaultInstance()
                .newSchema(new StreamSource(new ByteArrayInputStream(xsd.toByteArray())))
                .newValidator();
        for (String name : List.of("frozen/blat-1.xml", "models/crate.xml", "models/figure.xml")) {
            String xml = Files.readString(TestFiles.testdata(name));
            validator.validate(new StreamSource(Samples.stream(xml)));
            validator.validate(new StreamSource(Samples.stream(Samples.xml(Samples.read(xml)))));
        }
        Map.of("2.5e-1", "INF", "parent=\"base\"", "parent=\"bass\"", "colour=", "color=", "\"step\"", "\"cubic\"")
                .forEach((good, bad) -> assertThatThrownBy(() -> validator.validate(
                                new StreamSource(Samples.stream(Samples.frozen().replace(good, bad)))))
                        .isInstanceOf(SAXException.class));
    }
}
