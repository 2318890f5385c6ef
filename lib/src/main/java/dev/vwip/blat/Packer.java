package dev.vwip.blat;

import dev.vwip.blat.blob.BlobCompressor;
import dev.vwip.blat.blob.BlobInput;
import dev.vwip.blat.xml.BlatReader;
import dev.vwip.blat.xml.XmlErrors;
import dev.vwip.blat.xml.XmlScanner;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;

/**
 * Packs XML into blobs on every core. A blob is one bzip2 stream for each fixed-size piece of the XML, so its bytes do
 * not depend on the number of threads. Several threads may pack through one packer at once.
 */
public final class Packer implements AutoCloseable {
    private final BlobCompressor compressor;

    /** What is asked of the XML. */
    public enum Check {
        /** It is valid BLAT. */
        BLAT,
        /** It is well formed. */
        WELL_FORMED
    }

    /**
     * What was packed.
     *
     * @param sha256 of the blob, in hexadecimal
     */
    public record Packed(long xmlBytes, long blobBytes, String sha256) {}

    /** Uses every core. */
    public Packer() {
        this(Runtime.getRuntime().availableProcessors());
    }

    /** Uses so many threads, or as many as the heap has room for. */
    public Packer(int threads) {
        this.compressor = new BlobCompressor(threads);
    }

    /** How many threads compress. */
    public int threads() {
        return compressor.threads();
    }

    /**
     * Checks and compresses in one pass, so {@code blob} is to be discarded if this throws. Neither stream is closed.
     *
     * @param file what to call the input in messages
     * @throws BadInputException if the XML fails the check or is past a limit
     */
    public Packed pack(InputStream xml, String file, Check check, OutputStream blob) throws IOException {
        PushbackInputStream in = new PushbackInputStream(xml, 3);
        if (BlobInput.startsBlob(in)) {
            throw new BadInputException(file + ": is already a blob");
        }
        BlobCompressor.Tee tee = compressor.new Tee(in, file, blob);
        try {
            if (check == Check.BLAT) {
                BlatReader.check(tee, file);
            } else {
                XmlScanner.requireWellFormed(tee, file);
            }
        } catch (XmlErrors.Invalid e) {
            throw new InvalidBlatException(e.diagnostics);
        }
        String sha256 = tee.finish();
        return new Packed(tee.xmlBytes(), tee.blobBytes(), sha256);
    }

    @Override
    public void close() {
        compressor.close();
    }
}
