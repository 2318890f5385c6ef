package dev.vwip.cli.schema;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.cli.Vwip;
import dev.vwip.cli.Vwip.Result;
import dev.vwip.schema.Document;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatCommandTest {
    private static final String UNTIDY = """
            <!-- above --><vwipschema version='1.0'   target='entity'>
            \t<doc>One &amp;
                    two.</doc><reserved names=' a   b' nids='4'></reserved>


            <property nid='1'> <!-- the first -->
            <!-- of the type -->
            <type values='on   off'> enum </type> <!-- after the type -->
            <name><![CDATA[lamp]]></name></property></vwipschema><!-- below -->""";

    private static final String CANONICAL = """
            <?xml version="1.0" encoding="UTF-8"?>
            <!-- above -->
            <vwipschema target="entity" version="1.0">
              <doc>
                One &amp;
                two.
              </doc>
              <reserved nids="4" names="a b"/>
              <property nid="1"> <!-- the first -->
                <name>lamp</name>
                <!-- of the type -->
                <type values="on off">enum</type> <!-- after the type -->
              </property>
            </vwipschema>
            <!-- below -->
            """;

    @TempDir
    Path directory;

    @Test
    void thereIsOneLayoutHoweverAFileWasSaved() {
        for (byte[] saved : List.of(
                UNTIDY.getBytes(UTF_8),
                UNTIDY.getBytes(UTF_16),
                ("\ufeff" + UNTIDY.replace("\n", "\r\n")).getBytes(UTF_8),
                CANONICAL.getBytes(UTF_8))) {
            assertThat(Vwip.pipe(saved, "schema", "format", "-").out()).isEqualTo(CANONICAL);
        }
    }

    @Test
    void checkChangesNothingAndPassesOnceAFileIsFormatted() throws IOException {
        Path file = Files.writeString(directory.resolve("lamp.xml"), UNTIDY);
        Path other = Files.writeString(directory.resolve("pom.xml"), "<project> </project>");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-r--"));

        GateScenario.expect(Vwip.run("schema", "format", "--check", directory), 1, "lamp.xml error not-formatted");
        assertThat(file).content().isEqualTo(UNTIDY);
        GateScenario.expect(Vwip.run("schema", "format", directory), 0);
        GateScenario.expect(Vwip.run("schema", "format", "--check", directory), 0);

        assertThat(file).content().isEqualTo(CANONICAL);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-rw-r--");
        assertThat(other).hasContent("<project> </project>");
    }

    @Test
    void aLinkStaysALink() throws IOException {
        Path file = Files.writeString(directory.resolve("lamp.xml"), UNTIDY);
        Path link = Files.createSymbolicLink(directory.resolve("link.xml"), file);

        GateScenario.expect(Vwip.run("schema", "format", link), 0);
        assertThat(link).isSymbolicLink();
        assertThat(file).content().isEqualTo(CANONICAL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<vwipschema target='entity'>",
                "<vwipschema target='entity' version='1.0'><proprety/></vwipschema>",
                ""
            })
    void whatCannotBeReadIsLeftAlone(String text) throws IOException {
        Path file = Files.writeString(directory.resolve("bad.xml"), text);
        Result piped = Vwip.pipe(text.getBytes(UTF_8), "schema", "format", "-");

        assertThat(Vwip.run("schema", "format", file).status()).isEqualTo(1);
        assertThat(file).content().isEqualTo(text);
        assertThat(piped.status()).isEqualTo(1);
        assertThat(piped.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"schemas/avatar.xml", "schemas/vehicle.xml", "versions/door-1.2.xml"})
    void theMeaningStays(String name) throws IOException {
        byte[] before = Files.readAllBytes(TestFiles.testdata(name));
        byte[] after = Vwip.pipe(before, "schema", "format", "-").bytes();

        assertThat(Document.parse(name, after).requireSchema())
                .isEqualTo(Document.parse(name, before).requireSchema());
    }
}
