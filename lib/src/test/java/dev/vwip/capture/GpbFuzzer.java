package dev.vwip.capture;

import dev.vwip.capture.gpb.DescriptorSet;
import dev.vwip.capture.gpb.GpbReader;
import dev.vwip.io.BadInputException;
import java.nio.ByteBuffer;
import java.util.Map;

/** Any bytes as a GPB payload, as a descriptor set, and as a message of that set. */
public final class GpbFuzzer {
    private GpbFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        var unused = GpbReader.BY_NUMBER.read("", ByteBuffer.wrap(data), doubt -> {});
        try {
            unused = new GpbReader(new DescriptorSet(data), Map.of()).read("", ByteBuffer.wrap(data), doubt -> {});
        } catch (BadInputException expected) {
            // This is how bad input is meant to end.
        }
    }
}
