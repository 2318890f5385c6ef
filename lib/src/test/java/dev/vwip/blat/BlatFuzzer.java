package dev.vwip.blat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.io.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** Whatever is valid must also summarise, write, export and draw; whatever is not must be refused as bad input. */
public final class BlatFuzzer {
    private static final Path NO_TEXTURES = Path.of("no-such-directory");

    private BlatFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        if (!Blat.validate(new ByteArrayInputStream(data), "f").isEmpty()) {
            return;
        }
        Model model = Blat.read(new ByteArrayInputStream(data), "f");
        Samples.read(Samples.xml(model));
        try {
            model.writeGlb(OutputStream.nullOutputStream(), NO_TEXTURES, warning -> {});
            String clip = model.summary().clips().stream()
                    .map(Summary.Clip::name)
                    .findFirst()
                    .orElse(null);
            model.writePng(
                    OutputStream.nullOutputStream(), new View(8, 8, 30, 20, clip, 1), NO_TEXTURES, warning -> {});
            model.quantise(1).model().summary();
        } catch (BadInputException pastALimit) {
            assertThat(pastALimit).hasMessageMatching(".*(limit|no mesh|largest 32-bit).*");
        }
    }
}
