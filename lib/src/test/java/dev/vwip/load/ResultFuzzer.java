package dev.vwip.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.io.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Results, and the histograms in them. What can be read can also be merged and written. */
public final class ResultFuzzer {
    private ResultFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        try {
            LoadResult result = LoadResult.read("fuzz.json", new ByteArrayInputStream(data));
            result.writeText(OutputStream.nullOutputStream());
            result.writeHtml(OutputStream.nullOutputStream());
            result.writeJson(OutputStream.nullOutputStream());
            var unused = result.merge(result);
        } catch (BadInputException expected) {
            assertThat(expected.getMessage()).isNotBlank();
        }
    }
}
