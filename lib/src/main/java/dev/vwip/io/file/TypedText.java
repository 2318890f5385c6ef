package dev.vwip.io.file;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads files that people type: UTF-8, or UTF-16 with a byte-order mark. */
public final class TypedText {
    private TypedText() {}

    /** The reader throws {@link java.nio.charset.CharacterCodingException} on bytes that are not text. */
    public static BufferedReader reader(InputStream bytes) throws IOException {
        BOMInputStream in = afterMark(bytes);
        Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : StandardCharsets.UTF_8;
        return new BufferedReader(new InputStreamReader(in, charset.newDecoder()));
    }

    /** For a parser that decodes for itself: the bytes after any mark, and which mark that was. */
    public static BOMInputStream afterMark(InputStream bytes) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
    }

    /** The first line of a small file, such as one that holds a password. */
    public static String firstLine(Path file) throws IOException {
        return Objects.requireNonNullElse(
                reader(new ByteArrayInputStream(InputFile.head(file, 1024))).readLine(), "");
    }
}
