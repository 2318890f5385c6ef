package dev.vwip.capture;

import dev.vwip.capture.Listing.Format;
import dev.vwip.capture.Listing.Option;
import dev.vwip.io.BadInputException;
import dev.vwip.replay.Replay;
import dev.vwip.replay.ReplayOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Any bytes as a capture file: containers, link layers, IP, and all that is done with the messages. */
public final class CaptureFuzzer {
    private CaptureFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) throws IOException {
        CaptureReader reader = new CaptureReader();
        OutputStream nowhere = OutputStream.nullOutputStream();
        try {
            CaptureStats stats = reader.stats(new ByteArrayInputStream(data));
            stats.writeText(nowhere);
            stats.writeJson(nowhere);
            if (stats.summary().datagrams() > 0) {
                reader.print(new ByteArrayInputStream(data), nowhere, Listing.of(Format.TEXT, Option.REDACT));
                Replay.read(new ByteArrayInputStream(data), reader, ReplayOptions.of(1, true));
            }
        } catch (BadInputException expected) {
            // This is how bad input is meant to end.
        }
    }
}
