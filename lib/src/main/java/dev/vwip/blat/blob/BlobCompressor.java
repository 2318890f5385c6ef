package dev.vwip.blat.blob;

import dev.vwip.asset.hash.ContentHash;
import dev.vwip.blat.model.BlatLimits;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.BulkInput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Compresses each fixed-size piece of XML as a bzip2 stream of its own, on a pool of threads. */
public final class BlobCompressor implements AutoCloseable {
    /** Small enough for a block's sort to stay in a core's cache. It costs a model a few percent at most. */
    private static final int PIECE_BYTES = 190_000;
    /** In hundreds of kilobytes: room for a piece after bzip2's first run-length pass, which can add a quarter. */
    private static final int BLOCK_SIZE = 3;

    private final BlobWorkers workers;
    private final Semaphore waitingPieces;

    public BlobCompressor(int threads) {
        this.workers = new BlobWorkers(threads);
        this.waitingPieces = new Semaphore(2 * workers.threads);
    }

    public int threads() {
        return workers.threads;
    }

    @Override
    public void close() {
        workers.close();
    }

    private byte[] compress(byte[] piece) throws IOException {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream(piece.length / 3);
        try (OutputStream bzip2 = new BZip2CompressorOutputStream(compressed, BLOCK_SIZE)) {
            bzip2.write(piece);
        } finally {
            waitingPieces.release();
        }
        return compressed.toByteArray();
    }

    private record Piece(int xmlBytes, Future<byte[]> compressed) {}

    /** XML on its way to a parser. Each piece goes to the pool as the parser starts on it, and is written in order. */
    public final class Tee extends BulkInput {
        private final InputStream xml;
        private final String file;
        private final OutputStream blob;
        private final MessageDigest digest = ContentHash.digest();
        private final Queue<Piece> pending = new ArrayDeque<>();
        private InputStream current = InputStream.nullInputStream();
        private long xmlBytes;
        private long blobBytes;

        public Tee(InputStream xml, String file, OutputStream blob) {
            this.xml = xml;
            this.file = file;
            this.blob = blob;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = current.read(into, offset, length);
            return read < 0 && advance() ? current.read(into, offset, length) : read;
        }

        private boolean advance() throws IOException {
            byte[] piece = xml.readNBytes(PIECE_BYTES);
            if (piece.length == 0) {
                return false;
            }
            while (pending.size() > 2 * workers.threads) {
                write(pending.remove());
            }
            waitingPieces.acquireUninterruptibly();
            pending.add(new Piece(piece.length, workers.submit(() -> compress(piece))));
            current = new ByteArrayInputStream(piece);
            return true;
        }

        /** Refuses to make a blob that would not unpack. */
        private void write(Piece piece) throws IOException {
            xmlBytes += piece.xmlBytes();
            Optional<String> limit = BlatLimits.pastExpansion(xmlBytes, blobBytes);
            if (limit.isPresent()) {
                throw new BadInputException(file + ": " + limit.get());
            }
            byte[] compressed = BlobWorkers.await(piece.compressed());
            blob.write(compressed);
            digest.update(compressed);
            blobBytes += compressed.length;
        }

        /** Writes the rest, and returns the SHA-256 of the blob. */
        public String finish() throws IOException {
            transferTo(OutputStream.nullOutputStream());
            while (!pending.isEmpty()) {
                write(pending.remove());
            }
            return ContentHash.finish(digest);
        }

        public long xmlBytes() {
            return xmlBytes;
        }

        public long blobBytes() {
            return blobBytes;
        }
    }
}
