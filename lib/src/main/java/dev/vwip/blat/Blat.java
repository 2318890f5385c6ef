package dev.vwip.blat;

import static java.util.Objects.requireNonNull;

import dev.vwip.blat.blob.BlobExpander;
import dev.vwip.blat.blob.BlobInput;
import dev.vwip.blat.xml.BlatGrammar;
import dev.vwip.blat.xml.BlatReader;
import dev.vwip.blat.xml.SourceLines;
import dev.vwip.blat.xml.XmlErrors;
import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.io.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;

/**
 * Reads BLAT, the XML format of meshes and animations, from text or from a bzip2 blob. {@link Packer} makes blobs and
 * {@link ModelImporter} makes models from other formats.
 *
 * <p>Streams are read to their end and not closed, and need no buffer. {@code file} is what messages call the input.
 */
public final class Blat {
    /** The XML namespace of this version of the format, and the href that names it in an entity schema. */
    public static final String NAMESPACE = BlatGrammar.NAMESPACE;

    private Blat() {}

    /** Returns the errors in XML or a blob, using little memory however large its meshes are. */
    public static List<Diagnostic> validate(InputStream xmlOrBlob, String file) throws IOException {
        try {
            parse(xmlOrBlob, file, xml -> BlatReader.check(xml, file));
            return List.of();
        } catch (InvalidBlatException e) {
            return e.diagnostics();
        } catch (BlobInput.DamagedBlob e) {
            return List.of(new Diagnostic(file, 1, 1, Diagnostic.Severity.ERROR, "bad-blob", e.reason, ""));
        }
    }

    /** Returns the errors in a file, with the text of the lines that they are on. */
    public static List<Diagnostic> validate(Path xmlOrBlob) throws IOException {
        List<Diagnostic> errors;
        try (InputStream in = Files.newInputStream(xmlOrBlob)) {
            errors = validate(in, xmlOrBlob.toString());
        }
        if (errors.isEmpty()
                || !Files.isRegularFile(xmlOrBlob)
                || errors.get(0).rule().equals("bad-blob")) {
            return errors;
        }
        try (InputStream in = Files.newInputStream(xmlOrBlob)) {
            return parse(in, xmlOrBlob.toString(), xml -> SourceLines.attach(errors, xml));
        }
    }

    /**
     * Reads XML or a blob into memory.
     *
     * @throws BadInputException if it is damaged or past a limit; an {@link InvalidBlatException} if it is not valid
     */
    public static Model read(InputStream xmlOrBlob, String file) throws IOException {
        return new Model(parse(xmlOrBlob, file, xml -> BlatReader.read(xml, file)));
    }

    /**
     * Expands a blob on every core, whatever it holds, and returns the size of that. What was written is to be discarded
     * if this throws.
     *
     * @throws BadInputException if the blob is cut, corrupt or expands past the limit
     */
    public static long unpack(InputStream blob, String file, OutputStream xml) throws IOException {
        PushbackInputStream in = new PushbackInputStream(blob, 3);
        if (!BlobInput.startsBlob(in)) {
            throw new BadInputException(file + ": is not a blob: it does not start as bzip2 does");
        }
        return BlobExpander.expand(in, file, Runtime.getRuntime().availableProcessors(), xml);
    }

    /** Writes the format's XML Schema. */
    public static void writeXsd(OutputStream out) throws IOException {
        try (InputStream xsd = requireNonNull(Blat.class.getResourceAsStream("blat-1.xsd"))) {
            xsd.transferTo(out);
        }
    }

    private static <T> T parse(InputStream xmlOrBlob, String file, IOFunction<InputStream, T> parser)
            throws IOException {
        PushbackInputStream in = new PushbackInputStream(xmlOrBlob, 3);
        boolean blob = BlobInput.startsBlob(in);
        InputStream xml = blob ? new BlobInput(in, file) : in;
        try {
            return parser.apply(xml);
        } catch (XmlErrors.Invalid e) {
            if (blob) {
                // A block's checksum comes after its text: reach it, so that damage is not reported as bad XML.
                IOUtils.skip(xml, 4 << 20);
            }
            throw new InvalidBlatException(e.diagnostics);
        }
    }
}
