package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vwip.asset.hash.ContentHash;
import dev.vwip.blat.blob.BlobExpander;
import dev.vwip.blat.blob.BlobInput;
import dev.vwip.blat.model.BlatLimits;
import dev.vwip.io.BadInputException;
import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.CountingOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlobTest {
    private static final String LARGE = Samples.TRIANGLE
            + new Random(1).ints(40_000).mapToObj(Integer::toString).collect(Collectors.joining(" ", "<!-- ", " -->"));

    private static byte[] pack(String xml, int threads, Packer.Check check) throws IOException {
        ByteArrayOutputStream blob = new ByteArrayOutputStream();
        try (Packer packer = new Packer(threads)) {
            Packer.Packed packed = packer.pack(Samples.stream(xml), "f", check, blob);
            assertThat(packed).isEqualTo(new Packer.Packed(xml.length(), blob.size(), sha256(blob.toByteArray())));
        }
        return blob.toByteArray();
    }

    private static String sha256(byte[] bytes) {
        MessageDigest digest = ContentHash.digest();
        digest.update(bytes);
        return ContentHash.finish(digest);
    }

    private static String unpack(byte[] blob) throws IOException {
        ByteArrayOutputStream xml = new ByteArrayOutputStream();
        Blat.unpack(new ByteArrayInputStream(blob), "f", xml);
        return xml.toString(UTF_8);
    }

    @Test
    void severalStreamsAreTheSameOnAnyCoresAndBzip2ReadsThem(@TempDir Path dir) throws IOException {
        byte[] blob = pack(LARGE, 1, Packer.Check.BLAT);
        assertThat(pack(LARGE, 5, Packer.Check.BLAT)).isEqualTo(blob);
        assertThat(Pattern.compile("BZh.1AY&SY")
                        .matcher(new String(blob, ISO_8859_1))
                        .results())
                .hasSize(3);
        assertThat(unpack(blob)).isEqualTo(LARGE);
        Process bzip2 = new ProcessBuilder(
                        TestFiles.program("bzip2"),
                        "-dc",
                        Files.write(dir.resolve("blob"), blob).toString())
                .start();
        assertThat(new String(bzip2.getInputStream().readAllBytes(), UTF_8)).isEqualTo(LARGE);
    }

    private static byte[] stream(byte[] content) throws IOException {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        try (OutputStream bzip2 = new BZip2CompressorOutputStream(stream, 1)) {
            bzip2.write(content);
        }
        return stream.toByteArray();
    }

    /** The text, or the message. */
    private static String outcome(IOConsumer<OutputStream> expansion) throws IOException {
        ByteArrayOutputStream xml = new ByteArrayOutputStream();
        try {
            expansion.accept(xml);
            return xml.toString(ISO_8859_1);
        } catch (BadInputException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static String expandsAsOnOneThread(byte[] blob) throws IOException {
        String alone = outcome(xml -> new BlobInput(new ByteArrayInputStream(blob), "f").transferTo(xml));
        assertThat(outcome(xml -> assertThat(BlobExpander.expand(new ByteArrayInputStream(blob), "f", 2, xml))
                        .isEqualTo(alone.length())))
                .isEqualTo(alone);
        return alone;
    }

    @Test
    void threadsNameTheSameDamageInAnyStream() throws IOException {
        ByteArrayOutputStream streams = new ByteArrayOutputStream();
        for (int i = 0; i < 7; i++) {
            streams.write(stream(("stream " + i).getBytes(UTF_8)));
        }
        byte[] blob = streams.toByteArray();
        assertThat(expandsAsOnOneThread(blob)).startsWith("stream 0stream 1").endsWith("stream 6");
        for (int at = 3; at < blob.length; at += 3) {
            byte[] damaged = blob.clone();
            damaged[at] ^= 0x5a;
            expandsAsOnOneThread(damaged);
            expandsAsOnOneThread(Arrays.copyOf(blob, at));
        }
    }

    @Test
    void streamsOfAnySizeExpandInTheirOrder() throws IOException {
        byte[] noise = new byte[300_000];
        new Random(1).nextBytes(noise);
        for (byte[] middle : List.of(new byte[0], new byte[1 << 18], new byte[300_000], noise)) {
            ByteArrayOutputStream blob = new ByteArrayOutputStream();
            for (byte[] content :
                    List.of(new byte[] {'a'}, new byte[] {'b'}, middle, new byte[] {'c'}, new byte[] {'d'})) {
                blob.write(stream(content));
            }
            assertThat(expandsAsOnOneThread(blob.toByteArray()))
                    .isEqualTo("ab" + new String(middle, ISO_8859_1) + "cd");
        }
    }

    @Test
    void everyCutIsAnError() throws IOException {
        byte[] blob = pack(Samples.TRIANGLE, 1, Packer.Check.BLAT);
        for (int length = 3; length < blob.length; length++) {
            byte[] cut = Arrays.copyOf(blob, length);
            assertThatThrownBy(() -> unpack(cut))
                    .isInstanceOf(BadInputException.class)
                    .hasMessage("f: the blob is cut short after " + length + " bytes");
        }
    }

    @Test
    void damageIsNeverTakenForBadXml() throws IOException {
        byte[] blob = pack(Samples.frozen(), 1, Packer.Check.BLAT);
        for (int at = 10; at < blob.length - 1; at += 7) {
            byte[] damaged = blob.clone();
            damaged[at] ^= 0x5a;
            assertThat(Samples.errors(new ByteArrayInputStream(damaged)))
                    .singleElement()
                    .asString()
                    .startsWith("1:1 bad-blob: the blob is c");
        }
        assertThatThrownBy(() -> unpack(Arrays.copyOf(blob, blob.length + 9))).hasMessageContaining("corrupt");
    }

    @ParameterizedTest
    @ValueSource(ints = {1 << 17, 1 << 20})
    void refusesToExpandPastTheLimit(int streamBytes) throws IOException {
        String one = new String(stream(new byte[streamBytes]), ISO_8859_1);
        InputStream blob =
                new ByteArrayInputStream(one.repeat((200 << 20) / streamBytes).getBytes(ISO_8859_1));
        CountingOutputStream xml = new CountingOutputStream(OutputStream.nullOutputStream());
        assertThatThrownBy(() -> Blat.unpack(blob, "f", xml))
                .hasMessage("f: the blob expands past the limit of 64 MiB plus 1000 times its size");
        assertThat(xml.getByteCount()).isLessThan(110 << 20);
        assertThat(BlatLimits.pastExpansion((1L << 30) + 1, 1L << 29))
                .contains("the XML is larger than the limit of 1024 MiB");
    }

    @Test
    void otherXmlIsPackedOnlyIfAskedAndWellFormed() throws IOException {
        String other = "<!DOCTYPE model SYSTEM 'absent.dtd'><model>&unknown;</model>";
        assertThat(unpack(pack(other, 1, Packer.Check.WELL_FORMED))).isEqualTo(other);
        assertThatThrownBy(() -> pack(other, 1, Packer.Check.BLAT)).hasMessageContaining("the root is <model>");
        assertThatThrownBy(() -> pack("<model>", 1, Packer.Check.WELL_FORMED)).isInstanceOf(InvalidBlatException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"frozen/blat-1", "models/crate", "models/figure"})
    void theSampleBlobsHoldTheirXml(String name) throws IOException {
        assertThat(unpack(Files.readAllBytes(TestFiles.testdata(name + ".blat.bz2"))))
                .isEqualTo(Files.readString(TestFiles.testdata(name + ".xml")));
    }
}
