package dev.vwip.blat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vwip.blat.model.ScenePose;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What BLAT 1 means. The expected numbers are worked out from docs/reference/blat.md, and later versions must keep them. */
class FrozenBlatTest {
    private Model model;

    @BeforeEach
    void read() throws IOException {
        try (InputStream blob = Files.newInputStream(TestFiles.testdata("frozen/blat-1.blat.bz2"))) {
            model = Blat.read(blob, "frozen");
        }
    }

    @Test
    void counts() {
        Summary summary = model.summary();
        assertThat(summary)
                .usingRecursiveComparison()
                .ignoringFields("bounds")
                .isEqualTo(new Summary(
                        3,
                        2,
                        1,
                        6,
                        2,
                        List.of("base", "tip"),
                        List.of(new Summary.Clip("bend", 2, 3, 6)),
                        Optional.empty()));
        assertThat(summary.bounds()).contains(new Summary.Bounds(List.of(-4f, 0f, 0f), List.of(1f, 2f, 2f)));
    }

    @Test
    void poses() {
        assertThat(Samples.positions(ScenePose.rest(model.scene())))
                .containsExactly(new float[] {0, 0, 2, 1, 1, 2, 0, 2, 2, -3, 0, 0, -3, 2, 0, -4, 0, 0}, within(1e-6f));
        // The tip has turned a quarter, the base has not yet stepped, and the stand's x scale is 3.
        assertThat(Samples.positions(model, "bend", 1))
                .containsExactly(
                        new float[] {0, 0, 2, 0.5f, 1.5f, 2, -1, 1, 2, -3, 0, 0, -3, 3, 0, -4, 0, 0}, within(1e-6f));
        assertThat(Samples.positions(model, "bend", 9))
                .containsExactly(new float[] {0, 0, 5, 0, 1, 5, 0, 0, 5, -3, 0, 0, -3, 4, 0, -4, 0, 0}, within(1e-6f));
    }

    @Test
    void writingLosesNothing() throws IOException {
        assertThat(Samples.read(Samples.xml(model)).scene())
                .usingRecursiveComparison()
                .isEqualTo(model.scene());
    }

    @Test
    void exportsTheSameMeaning(@TempDir Path dir) throws IOException {
        List<String> warnings = new ArrayList<>();
        Path glb = dir.resolve("out.glb");
        try (OutputStream out = Files.newOutputStream(glb)) {
            model.writeGlb(out, dir, warnings::add);
        }
        assertThat(warnings)
                .containsExactly("texture 'maps/stained%20glass.png' is left out: there is no such file below " + dir);
        Model back = ModelImporter.read(glb, warnings::add);
        for (double seconds : new double[] {0, 1, 1.75}) {
            assertThat(Samples.positions(back, "bend", seconds))
                    .containsExactly(Samples.positions(model, "bend", seconds), within(1e-5f));
        }
        assertThat(back.scene().meshes().get("pane").texcoords()).containsExactly(0, 0, 1, 0, 0, 0.25f);
        assertThat(back.scene().materials().get("glass").colour()).containsExactly(0.2f, 0.4f, 0.8f, 0.5f);
    }

    @Test
    void quantisingReportsItsErrorInMetres() throws IOException {
        Model.Quantised result = Samples.read(
                        Samples.frozen().replace("<positions>0 0 0  1 0 0", "<positions>0 0 0  1.234 0 0"))
                .quantise(1);
        assertThat(result.positionMetres()).as("0.034 in a node that doubles x").isCloseTo(0.068, within(1e-6));
        assertThat(result.texcoord()).isCloseTo(0.05, within(1e-6));
        assertThat(Samples.xml(result.model())).contains("\n      1.2 0 0\n");
    }
}
