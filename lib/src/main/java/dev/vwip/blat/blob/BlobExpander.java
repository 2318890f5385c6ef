package dev.vwip.blat.blob;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.vwip.blat.model.BlatLimits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Future;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Expands the streams of a blob on several threads. A stream does not state its length, so the blob is cut wherever one
 * seems to start, and a cut is proved by the piece before it expanding whole. From the first piece that is the last,
 * is large or does not expand, {@link BlobInput} reads on alone. So it is also what names any damage.
 */
public final class BlobExpander {
    /** The most that a piece may hold, and that it may expand to. Those that {@link BlobCompressor} makes fit. */
    private static final int MAX_PIECE_BYTES = 1 << 18;

    /** A stream starts with these and a digit, and its first block follows. */
    private static final String STREAM_MAGIC = "BZh";

    private static final String BLOCK_MAGIC = "1AY&SY";
    private static final int BLOCK_AT = STREAM_MAGIC.length() + 1;

    private final InputStream blob;
    private final String file;
    private final Queue<Piece> pending = new ArrayDeque<>();
    /** What has been read and is in no piece yet. */
    private final byte[] ahead = new byte[MAX_PIECE_BYTES];

    private int aheadBytes;
    private long blobBytes;
    private long xmlBytes;

    private record Piece(byte[] compressed, Future<Optional<byte[]>> xml) {}

    private BlobExpander(InputStream blob, String file) {
        this.blob = blob;
        this.file = file;
    }

    /** Returns the size of what was written. */
    public static long expand(InputStream blob, String file, int threads, OutputStream xml) throws IOException {
        BlobExpander expander = new BlobExpander(blob, file);
        try (BlobWorkers workers = new BlobWorkers(threads)) {
            expander.writePieces(workers, xml);
        }
        return expander.xmlBytes + expander.rest().transferTo(xml);
    }

    private void writePieces(BlobWorkers workers, OutputStream xml) throws IOException {
        boolean more = true;
        do {
            while (more && pending.size() < 2 * workers.threads) {
                more = cutPiece(workers);
            }
        } while (!pending.isEmpty() && writeOldest(xml));
    }

    private boolean cutPiece(BlobWorkers workers) throws IOException {
        aheadBytes += blob.readNBytes(ahead, aheadBytes, ahead.length - aheadBytes);
        int end = secondStream(new String(ahead, 0, aheadBytes, ISO_8859_1));
        if (end < 0) {
            return false;
        }
        byte[] compressed = Arrays.copyOf(ahead, end);
        aheadBytes -= end;
        System.arraycopy(ahead, end, ahead, 0, aheadBytes);
        pending.add(new Piece(compressed, workers.submit(() -> expanded(compressed))));
        return true;
    }

    private static int secondStream(String bytes) {
        int block = BLOCK_AT;
        do {
            block = bytes.indexOf(BLOCK_MAGIC, block + 1);
        } while (block >= 0 && !bytes.startsWith(STREAM_MAGIC, block - BLOCK_AT));
        return block < 0 ? -1 : block - BLOCK_AT;
    }

    private Optional<byte[]> expanded(byte[] compressed) throws IOException {
        try {
            byte[] xml = new BlobInput(new ByteArrayInputStream(compressed), file).readNBytes(MAX_PIECE_BYTES + 1);
            return xml.length <= MAX_PIECE_BYTES ? Optional.of(xml) : Optional.empty();
        } catch (BlobInput.DamagedBlob e) {
            return Optional.empty();
        }
    }

    private boolean writeOldest(OutputStream out) throws IOException {
        Optional<byte[]> xml = BlobWorkers.await(pending.element().xml());
        if (xml.isEmpty()
                || BlatLimits.pastExpansion(xmlBytes + xml.get().length, blobBytes)
                        .isPresent()) {
            return false;
        }
        out.write(xml.get());
        xmlBytes += xml.get().length;
        blobBytes += pending.remove().compressed().length;
        return true;
    }

    private InputStream rest() {
        ByteArrayOutputStream read = new ByteArrayOutputStream();
        pending.forEach(piece -> read.writeBytes(piece.compressed()));
        read.write(ahead, 0, aheadBytes);
        InputStream rest = new SequenceInputStream(
                new ByteArrayInputStream(read.toByteArray()), CloseShieldInputStream.wrap(blob));
        return new BlobInput(rest, file, blobBytes, xmlBytes);
    }
}
