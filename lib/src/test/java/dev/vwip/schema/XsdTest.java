package dev.vwip.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.schema.syntax.SchemaRule;
import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.SAXException;

/** The XSD for editors, and the reference, keep up with the language. */
class XsdTest {
    private static void validate(byte[] xml) throws SAXException, IOException {
        SchemaFactory.newDefaultInstance()
                .newSchema(TestFiles.ROOT.resolve("docs/vwipschema.xsd").toFile())
                .newValidator()
                .validate(new StreamSource(new ByteArrayInputStream(xml)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "schemas/vehicle.xml",
                "interfaces/animated.xml",
                "frozen/schema/every-type.xml",
                "game/hero.xml",
                "game/items.xml",
                "frozen/schema/format-2.xml"
            })
    void takesWhatTheValidatorTakes(String name) throws IOException {
        byte[] xml = Files.readAllBytes(TestFiles.testdata(name));
        assertThatCode(() -> validate(xml)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9999999999:a:bool",
                "1:a:9",
                "1:a:string{max-length='0'}",
                "1[writer='me']:a:bool",
                "@s 1:a:bool [1:b:bool] ;",
                "1:a:bool{hrf='x'}",
                "1:a:bool [1:b:bool]",
                "[ ]",
                "1:9a:bool"
            })
    void refusesCommonSlips(String body) {
        assertThatThrownBy(() -> validate(Sketch.xml(body))).hasMessageStartingWith("cvc-");
    }

    @Test
    void aSchemaMayPointAtIt() {
        String root = "target='entity' version='1.0' xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'"
                + " xsi:noNamespaceSchemaLocation='absent.xsd'";
        assertThat(Document.parse("s", Sketch.xml(root, "1:a:bool")).diagnostics())
                .isEmpty();
    }

    @Test
    void theDocsNameEveryRule() throws IOException {
        assertThat(Files.readString(TestFiles.ROOT.resolve("docs/reference/schema-language.md")))
                .contains(Arrays.stream(SchemaRule.values())
                        .map(rule -> "`" + rule.id() + "`")
                        .toList());
        assertThat(Files.readString(TestFiles.ROOT.resolve("docs/reference/schema-changes.md")))
                .contains(Arrays.stream(Change.Kind.values())
                        .map(kind -> "`" + kind.rule() + "`")
                        .toList());
    }
}
