package dev.vwip.web.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Asks the viewer's server for one address on each line. */
public final class CapturePagesFuzzer {
    private static final ViewedCapture STORY = story();

    private CapturePagesFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        var unused = answered(data);
    }

    static long answered(byte[] data) {
        return new String(data, UTF_8)
                .lines()
                .filter(line -> line.matches("/[!-~]*"))
                .filter(line -> STORY.get(line).head().status().code() == 200)
                .count();
    }

    private static ViewedCapture story() {
        try {
            return new ViewedCapture("captures/story.pcap");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
