package dev.vwip.blat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.blat.model.PackedVectors;
import dev.vwip.blat.model.ScenePose;
import dev.vwip.testkit.TestFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;

/** Small documents for tests. */
final class Samples {
    static final String TRIANGLE = """
            <blat xmlns="urn:vwip:blat:1">
              <mesh name="m" vertices="3" triangles="1">
                <positions>0 0 0  1 0 0  0 1 0</positions>
                <triangles>0 1 2</triangles>
              </mesh>
            </blat>
            """;

    private Samples() {}

    static String frozen() throws IOException {
        return Files.readString(TestFiles.testdata("frozen/blat-1.xml"));
    }

    static InputStream stream(String xml) {
        return new ByteArrayInputStream(xml.getBytes(UTF_8));
    }

    static Model read(String xml) throws IOException {
        return Blat.read(stream(xml), "f");
    }

    static String xml(Model model) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        model.writeXml(out);
        return out.toString(UTF_8);
    }

    /** Each as {@code line:column rule: message}. */
    static List<String> errors(InputStream in) throws IOException {
        return Blat.validate(in, "f").stream()
                .map(error -> error.line() + ":" + error.column() + " " + error.rule() + ": " + error.message())
                .toList();
    }

    static float[] positions(ScenePose pose) {
        return PackedVectors.floats(pose.drawn(false)
                .flatMapToDouble(
                        drawn -> IntStream.range(0, drawn.positions().length).mapToDouble(i -> drawn.positions()[i]))
                .toArray());
    }

    static float[] positions(Model model, String clip, double seconds) {
        return positions(ScenePose.of(model.scene(), model.scene().animations().get(clip), (float) seconds));
    }
}
