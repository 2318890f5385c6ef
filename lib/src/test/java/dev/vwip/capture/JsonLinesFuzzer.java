package dev.vwip.capture;

import dev.vwip.io.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Any bytes as the input of {@code capture encode}. */
public final class JsonLinesFuzzer {
    private JsonLinesFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        try {
            new CaptureEncoder(List.of(), warning -> {})
                    .encode(new ByteArrayInputStream(data), OutputStream.nullOutputStream(), CaptureFormat.PCAP);
        } catch (BadInputException expected) {
            // This is how bad input is meant to end.
        }
    }
}
