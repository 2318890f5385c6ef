package dev.vwip.capture;

import dev.vwip.capture.encode.BodyEncoder;
import dev.vwip.capture.encode.DatagramComposer;
import dev.vwip.capture.encode.LineValue;
import dev.vwip.capture.encode.PayloadResolver;
import dev.vwip.io.BadInputException;
import dev.vwip.io.file.BoundedLineReader;
import dev.vwip.io.file.TypedText;
import dev.vwip.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.function.Consumer;

/** Turns JSON Lines, decoded or written by hand, into a capture. */
public final class CaptureEncoder {
    private final List<Table> tables;
    private final Consumer<String> warnings;

    /**
     * Makes an encoder that can be used for any number of files.
     *
     * @param tables for {@code state} whose table no earlier line carries
     * @param warnings is told of what is written although it cannot be checked
     */
    public CaptureEncoder(List<Table> tables, Consumer<String> warnings) {
        this.tables = List.copyOf(tables);
        this.warnings = warnings;
    }

    /**
     * Encodes as it reads, and leaves both streams open.
     *
     * @return the number of datagrams
     * @throws BadInputException at the first line that is wrong, naming that line and the key
     */
    public long encode(InputStream jsonLines, OutputStream out, CaptureFormat format) throws IOException {
        BoundedLineReader lines = new BoundedLineReader(TypedText.reader(jsonLines));
        PayloadResolver payloads =
                new PayloadResolver(tables, text -> warnings.accept("line " + lines.number() + ": " + text));
        DatagramComposer composer = new DatagramComposer(new BodyEncoder(payloads), out, format);
        try {
            for (String line = lines.next(); line != null; line = lines.next()) {
                String text = line.strip();
                if (!text.isEmpty() && !text.startsWith("#") && !text.startsWith("//")) {
                    composer.line(parse(line));
                }
            }
        } catch (BadInputException e) {
            throw new BadInputException("line " + lines.number() + ": " + e.getMessage(), e);
        } catch (CharacterCodingException e) {
            throw new BadInputException("this is not UTF-8 text; save it as UTF-8", e);
        }
        return composer.finish();
    }

    private static LineValue parse(String line) {
        if (line.indexOf(0) >= 0) {
            throw new BadInputException("this is not UTF-8 text; save it as UTF-8");
        }
        if (line.strip().equals("{") || line.strip().startsWith("[")) {
            throw new BadInputException("each line must be one whole JSON object, as `jq -c` writes them");
        }
        try {
            return new LineValue(Table.parseJson(line), "");
        } catch (BadInputException e) {
            throw new BadInputException(String.valueOf(e.getMessage()).replace("at line 1, ", "at "), e);
        }
    }
}
