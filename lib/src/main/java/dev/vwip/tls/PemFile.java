package dev.vwip.tls;

import dev.vwip.io.BadInputException;
import dev.vwip.io.file.InputFile;
import dev.vwip.io.file.TypedText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** The blocks of a PEM file. Text between them is passed over. */
record PemFile(Path path, List<Block> blocks) {
    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----");

    /** What is left of a boundary that has lost a dash or its BEGIN, or whose dashes or spaces an editor has changed. */
    private static final Pattern STRAY = Pattern.compile("\\p{Pd}\\h?(BEGIN|END)\\h");

    /** {@code body} is base64, after any headers. */
    record Block(String label, String body) {}

    static PemFile read(Path path) throws IOException {
        String text = text(path);
        List<Block> blocks = new ArrayList<>();
        Matcher begin = BEGIN.matcher(text);
        int at = 0;
        while (begin.find(at)) {
            requireNoBoundary(path, text, at, begin.start());
            String endLine = "-----END " + begin.group(1) + "-----";
            int end = text.indexOf(endLine, begin.end());
            if (end < 0 || STRAY.matcher(text).region(begin.end(), end).find()) {
                throw new BadInputException(path + ": it is cut short or damaged: BEGIN " + begin.group(1) + " on line "
                        + line(text, begin.start()) + " has no line " + endLine);
            }
            blocks.add(new Block(begin.group(1), text.substring(begin.end(), end)));
            at = end + endLine.length();
        }
        requireNoBoundary(path, text, at, text.length());
        if (text.isBlank()) {
            throw new BadInputException(path + ": the file is empty");
        } else if (blocks.isEmpty()) {
            throw notPem(path);
        }
        return new PemFile(path, blocks);
    }

    /** A certificate whose BEGIN line is damaged would otherwise be passed over without a word. */
    private static void requireNoBoundary(Path path, String text, int from, int to) {
        Matcher stray = STRAY.matcher(text).region(from, to);
        if (stray.find()) {
            throw new BadInputException(path + ":" + line(text, stray.start())
                    + ": a BEGIN line is damaged or missing; it has five plain hyphens at each end, as in"
                    + " -----BEGIN CERTIFICATE-----");
        }
    }

    private static long line(String text, int at) {
        return text.substring(0, at + 1).lines().count();
    }

    private static String text(Path path) throws IOException {
        try (InputStream in = InputFile.open(path)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new BadInputException(path + ": a PEM file may have 4 MiB at most");
            }
            return IOUtils.toString(TypedText.reader(new ByteArrayInputStream(bytes)));
        } catch (CharacterCodingException e) {
            throw notPem(path);
        }
    }

    private static BadInputException notPem(Path path) {
        return new BadInputException(
                path + ": not a PEM file, which is text with a line such as -----BEGIN CERTIFICATE-----");
    }

    /** At least one, in the file's order. */
    List<X509Certificate> certificates() {
        List<X509Certificate> certificates = new ArrayList<>();
        for (Block block : find("CERTIFICATE", "certificate")) {
            try {
                certificates.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(bytes(block))));
            } catch (CertificateException e) {
                throw new BadInputException(path + ": certificate " + (certificates.size() + 1) + " is damaged", e);
            }
        }
        return certificates;
    }

    /** The blocks whose label ends so; at least one. */
    List<Block> find(String label, String what) {
        List<Block> found =
                blocks.stream().filter(block -> block.label().endsWith(label)).toList();
        if (found.isEmpty()) {
            throw new BadInputException(path + ": it holds no " + what + "; its first block is "
                    + blocks.get(0).label());
        }
        return found;
    }

    byte[] bytes(Block block) {
        try {
            return Base64.getDecoder().decode(block.body().replaceAll("[\\s\\h]", ""));
        } catch (IllegalArgumentException e) {
            throw new BadInputException(path + ": its " + block.label() + " is damaged: it is not base64", e);
        }
    }
}
