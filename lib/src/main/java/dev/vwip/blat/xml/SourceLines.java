package dev.vwip.blat.xml;

import dev.vwip.diagnostic.Diagnostic;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.TypedText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;

/** Finds the text of the lines that errors are on. A line can be a whole mesh, and a long one is left out. */
public final class SourceLines {
    private static final int LONGEST = 240;

    private SourceLines() {}

    /** The errors are in the order of their lines. */
    public static List<Diagnostic> attach(List<Diagnostic> errors, InputStream xml) throws IOException {
        List<Diagnostic> attached = new ArrayList<>();
        try {
            BufferedReader reader = TypedText.reader(xml);
            int line = 0;
            String text = "";
            for (Diagnostic error : errors) {
                for (; line < error.line(); line++) {
                    text = next(reader);
                }
                attached.add(new Diagnostic(
                        error.file(),
                        error.line(),
                        error.column(),
                        error.severity(),
                        error.rule(),
                        error.message(),
                        text));
            }
            return attached;
        } catch (CharacterCodingException | BadInputException notText) {
            return errors;
        }
    }

    private static String next(BufferedReader reader) throws IOException {
        StringBuilder line = new StringBuilder();
        int c = reader.read();
        for (; c >= 0 && c != '\n' && c != '\r'; c = reader.read()) {
            if (line.length() <= LONGEST) {
                line.append((char) c);
            }
        }
        reader.mark(1);
        if (c == '\r' && reader.read() != '\n') {
            reader.reset();
        }
        return line.length() > LONGEST ? "" : line.toString();
    }
}
