package dev.vwip.capture;

import dev.vwip.io.BulkInput;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.XZInputStream;

/** Undoes compression, and tells damaged data from a failing disk, which the libraries report alike. */
final class Decompressor extends BulkInput {
    /** Enough for {@code xz -9}. */
    private static final int XZ_MEMORY_KIB = 80 << 10;

    private enum Format {
        GZIP("gzip", "1f8b08"),
        BZIP2("bzip2", "425a68"),
        XZ("xz", "fd377a58"),
        ZSTD("zstd", "28b52ffd"),
        LZ4("lz4", "04224d18");

        private final String label;
        private final String magic;

        Format(String label, String magic) {
            this.label = label;
            this.magic = magic;
        }
    }

    private final Format format;
    private final InputStream source;
    private @Nullable InputStream content;
    private @Nullable IOException failure;

    private Decompressor(Format format, InputStream source) {
        this.format = format;
        this.source = new Source(source);
    }

    /** Returns the content of a stream, which may or may not be compressed. Closing it leaves the stream open. */
    static InputStream open(InputStream in) throws IOException {
        PushbackInputStream stream = new PushbackInputStream(CloseShieldInputStream.wrap(in), 4);
        byte[] start = stream.readNBytes(4);
        stream.unread(start);
        String magic = HexFormat.of().formatHex(start);
        for (Format format : Format.values()) {
            if (magic.startsWith(format.magic)) {
                return new Decompressor(format, stream);
            }
        }
        return stream;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        try {
            return format == Format.BZIP2
                    ? readSingly(target, offset, length)
                    : content().read(target, offset, length);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (EOFException e) {
            throw new DamagedCaptureException("the " + format.label + " stream is cut short");
        } catch (IOException | IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
            throw new DamagedCaptureException("the " + format.label + " stream is damaged (" + e.getMessage() + ")");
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
            content = switch (format) {
                case GZIP -> new GZIPInputStream(source, 1 << 16);
                case BZIP2 -> new BZip2CompressorInputStream(new BufferedInputStream(source), true);
                case XZ -> new XZInputStream(new BufferedInputStream(source), XZ_MEMORY_KIB);
                case ZSTD -> new ZstdCompressorInputStream(source);
                case LZ4 -> new FramedLZ4CompressorInputStream(new BufferedInputStream(source), true);
            };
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
            return format == Format.GZIP ? 1 : 0;
        }
    }
}
