package dev.vwip.capture.file;

import static org.apache.commons.compress.compressors.CompressorStreamFactory.BZIP2;
import static org.apache.commons.compress.compressors.CompressorStreamFactory.GZIP;
import static org.apache.commons.compress.compressors.CompressorStreamFactory.LZ4_FRAMED;
import static org.apache.commons.compress.compressors.CompressorStreamFactory.XZ;
import static org.apache.commons.compress.compressors.CompressorStreamFactory.ZSTANDARD;

import dev.vwip.io.file.BulkInput;
import dev.vwip.wire.codec.Bytes;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Undoes compression, and tells damaged data from a failing disk, which the libraries report alike. */
public final class Decompressor extends BulkInput {
    /** Enough for {@code xz -9}. */
    private static final int XZ_MEMORY_KIB = 80 << 10;

    /** Enough for every signature that Commons Compress knows. */
    private static final int SIGNATURE_BYTES = 12;

    /** What people call the formats. The library's others have signatures so short that a bare datagram may match. */
    private static final Map<String, String> LABELS =
            Map.of(GZIP, "gzip", BZIP2, "bzip2", XZ, "xz", ZSTANDARD, "zstd", LZ4_FRAMED, "lz4");

    private final String format;
    private final InputStream source;
    private @Nullable InputStream content;
    private @Nullable IOException failure;

    private Decompressor(String format, InputStream source) {
        this.format = format;
        this.source = new Source(source);
    }

    /** Returns the content of a stream, which may or may not be compressed. Closing it leaves the stream open. */
    public static InputStream open(InputStream in) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(CloseShieldInputStream.wrap(in), SIGNATURE_BYTES);
        byte[] start = stream.readNBytes(SIGNATURE_BYTES);
        stream.unread(start);
        // The library loads a hundred classes to say no, which a plain capture need not wait for.
        if (start.length == SIGNATURE_BYTES && PacketFile.isMagic(Bytes.i32(start, 0))) {
            return stream;
        }
        String format;
        try {
            format = CompressorStreamFactory.detect(new ByteArrayInputStream(start));
        } catch (CompressorException notCompressed) {
            return stream;
        }
        // Gzip's own two bytes may also begin a bare datagram's session id, so its method must follow.
        boolean known =
                format.equals(GZIP) ? start.length > 2 && start[2] == Deflater.DEFLATED : LABELS.containsKey(format);
        return known ? new Decompressor(format, stream) : stream;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        try {
            return format.equals(BZIP2)
                    ? readSingly(target, offset, length)
                    : content().read(target, offset, length);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (IOException | IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
            // The factory wraps what a decoder says of a stream's header.
            boolean wrapped = e instanceof CompressorException || e instanceof MemoryLimitException;
            Throwable cause = wrapped ? Objects.requireNonNullElse(e.getCause(), e) : e;
            String problem = cause instanceof EOFException ? "cut short" : "damaged (" + cause.getMessage() + ")";
            throw new DamagedCaptureException("the " + LABELS.get(format) + " stream is " + problem);
        }
    }

    /** Frees the decoder, and leaves the source open. */
    @Override
    public void close() throws IOException {
        if (content != null) {
            content.close();
        }
    }

    /** The bzip2 decoder's own bulk read loses what it has unpacked when it then fails. */
    private int readSingly(byte[] target, int offset, int length) throws IOException {
        int count = 0;
        try {
            for (int next;
                    failure == null && count < length && (next = content().read()) >= 0;
                    count++) {
                target[offset + count] = (byte) next;
            }
        } catch (IOException e) {
            failure = e;
        }
        if (count == 0 && failure != null) {
            throw failure;
        }
        return count == 0 ? -1 : count;
    }

    private InputStream content() throws IOException {
        if (content == null) {
            // Unlike Commons Compress, the JDK accepts padding after the last member, as gzip itself does.
            content = format.equals(GZIP)
                    ? new GZIPInputStream(source, 1 << 16)
                    : new CompressorStreamFactory(true, XZ_MEMORY_KIB)
                            .createCompressorInputStream(format, new BufferedInputStream(source));
        }
        return content;
    }

    /** Carries the source's own failures past the decoder. */
    private final class Source extends BulkInput {
        private final InputStream in;

        Source(InputStream in) {
            this.in = in;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            try {
                return in.read(target, offset, length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Gzip looks for a further member only where bytes are said to be waiting, which a pipe may deny. */
        @Override
        public int available() {
            return format.equals(GZIP) ? 1 : 0;
        }
    }
}
