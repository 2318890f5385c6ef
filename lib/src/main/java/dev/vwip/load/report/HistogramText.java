package dev.vwip.load.report;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.InflaterInputStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** Histograms of microseconds as text: HdrHistogram's compressed encoding in base64, as in its own logs. */
public final class HistogramText {
    private static final int HEADER_BYTES = 40;
    private static final int ENCODING_COOKIE = 0x1c849313;
    private static final int MAX_PAYLOAD_BYTES = 1 << 19;
    /** Over three weeks, and so past the longest run. */
    private static final long MAX_MICROSECONDS = 1L << 42;

    private HistogramText() {}

    public static String encode(Histogram times) {
        ByteBuffer buffer = ByteBuffer.allocate(times.getNeededByteBufferCapacity() + 64);
        int length = times.encodeIntoCompressedByteBuffer(buffer);
        return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
    }

    /** Throws {@link IllegalArgumentException} on anything but what {@link #encode} writes. */
    static Histogram decode(String text) {
        ByteBuffer plain = inflate(Base64.getDecoder().decode(text));
        if (!isOurs(plain)) {
            throw new IllegalArgumentException("it is not a histogram of microseconds");
        }
        try {
            return checked(Histogram.decodeFromByteBuffer(plain, 0));
        } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
            throw new IllegalArgumentException("its counts are damaged", e);
        }
    }

    /** The library would allocate whatever the header declares, so this inflates and checks it first. */
    private static ByteBuffer inflate(byte[] compressed) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(compressed, 8, compressed.length))) {
            return ByteBuffer.wrap(compressed.length < 8 ? new byte[0] : in.readNBytes(MAX_PAYLOAD_BYTES));
        } catch (IOException e) {
            throw new IllegalArgumentException("it cannot be decompressed", e);
        }
    }

    private static boolean isOurs(ByteBuffer plain) {
        return plain.limit() >= HEADER_BYTES
                && plain.getInt(0) == ENCODING_COOKIE
                && plain.getInt(4) == plain.limit() - HEADER_BYTES
                && plain.getInt(8) == 0
                && (plain.getInt(12) == 2 || plain.getInt(12) == 3)
                && plain.getLong(16) == 1
                && plain.getLong(24) <= MAX_MICROSECONDS;
    }

    private static Histogram checked(Histogram times) {
        for (HistogramIterationValue value : times.recordedValues()) {
            if (value.getCountAtValueIteratedTo() > ResultReader.MAX_COUNT) {
                throw new IllegalArgumentException("its counts are too large");
            }
        }
        return times;
    }
}
