package dev.vwip.blat.blob;

import dev.vwip.blat.model.BlatLimits;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.BulkInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The XML in a blob: every bzip2 stream of it, up to the limits on expansion. Damage is a {@link DamagedBlob}. */
public final class BlobInput extends BulkInput {
    private final Source source;
    private final String file;
    private @Nullable BZip2CompressorInputStream bzip2;
    private long expanded;

    /** A blob that is cut, corrupt or too large once expanded. */
    public static final class DamagedBlob extends BadInputException {
        public final String reason;

        DamagedBlob(String file, String reason) {
            super(file + ": " + reason);
            this.reason = reason;
        }
    }

    public BlobInput(InputStream blob, String file) {
        this(blob, file, 0, 0);
    }

    /** Reads on from the start of a stream, when so much of the blob has given so much XML. */
    BlobInput(InputStream rest, String file, long blobBytes, long xmlBytes) {
        this.source = new Source(rest, blobBytes);
        this.file = file;
        this.expanded = xmlBytes;
    }

    /** Looks at the start of a stream without consuming it. */
    public static boolean startsBlob(PushbackInputStream in) throws IOException {
        byte[] start = in.readNBytes(3);
        in.unread(start);
        return BZip2CompressorInputStream.matches(start, start.length);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int read = decode(into, offset, length);
        expanded += Math.max(0, read);
        Optional<String> limit = BlatLimits.pastExpansion(expanded, source.consumed());
        if (limit.isPresent()) {
            throw new DamagedBlob(file, limit.get());
        }
        return read;
    }

    private int decode(byte[] into, int offset, int length) throws IOException {
        try {
            if (bzip2 == null) {
                bzip2 = new BZip2CompressorInputStream(source, true);
            }
            return bzip2.read(into, offset, length);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (IOException | IndexOutOfBoundsException e) {
            throw new DamagedBlob(
                    file,
                    source.ended
                            ? "the blob is cut short after " + source.consumed() + " bytes"
                            : "the blob is corrupt before byte " + source.consumed() + " (" + e.getMessage() + ")");
        }
    }

    /**
     * The decoder reads a byte at a time, so this buffers and counts without a lock: through Commons IO's streams for
     * that, unpacking 30 MB takes 6 to 11% more CPU. Its own failures are unchecked, to tell them from the decoder's.
     */
    private static final class Source extends InputStream {
        private final InputStream in;
        private final byte[] buffer = new byte[1 << 16];
        private long before;
        private int position;
        private int limit;
        private boolean ended;

        Source(InputStream in, long before) {
            this.in = in;
            this.before = before;
        }

        long consumed() {
            return before + position;
        }

        @Override
        public int read() {
            return position < limit || fill() ? buffer[position++] & 0xff : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            if (position == limit && !fill()) {
                return -1;
            }
            int count = Math.min(length, limit - position);
            System.arraycopy(buffer, position, into, offset, count);
            position += count;
            return count;
        }

        private boolean fill() {
            try {
                before += limit;
                position = 0;
                limit = Math.max(0, in.read(buffer));
                ended = limit == 0;
                return !ended;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
