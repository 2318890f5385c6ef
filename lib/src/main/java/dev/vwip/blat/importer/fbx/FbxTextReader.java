package dev.vwip.blat.importer.fbx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** The text form of FBX: {@code Name: value, value}, and then any children in braces. */
final class FbxTextReader {
    private final InputStream in;
    private final FbxRecords wanted;
    private final byte[] token = new byte[FbxRecords.MOST_TEXT_BYTES];
    private int length;
    private int next;

    FbxTextReader(InputStream in, FbxRecords wanted) {
        this.in = in;
        this.wanted = wanted;
    }

    void read() throws IOException {
        next = in.read();
        block("");
    }

    /** Reads the children of a chosen record, up to its closing brace. */
    private void block(String parent) throws IOException {
        String path = "";
        List<String> values = new ArrayList<>();
        for (int kind = token(); kind != '}' && kind >= 0; kind = token()) {
            if (kind == '{') {
                children(path, values);
                path = "";
            } else if (kind == ':') {
                visit(path, values);
                path = parent + "/" + text();
            } else if (wanted.wantsMore(path, values)) {
                FbxRecords.require(values.size() < FbxRecords.MOST_VALUES, "a record has too many values");
                values.add(text());
            }
        }
        visit(path, values);
    }

    private void children(String path, List<String> values) throws IOException {
        if (wanted.paths().contains(path)) {
            visit(path, values);
            block(path);
            return;
        }
        for (long depth = 1; depth > 0 && next >= 0; ) {
            int kind = token();
            depth += kind == '{' ? 1 : kind == '}' ? -1 : 0;
        }
    }

    private void visit(String path, List<String> values) {
        if (wanted.paths().contains(path)) {
            wanted.visitor().accept(path, List.copyOf(values));
        }
        values.clear();
    }

    private String text() {
        return new String(token, 0, length, UTF_8);
    }

    /** Returns a brace, a colon for a record's name, a quote for a value, or -1 at the end. */
    private int token() throws IOException {
        skipGap();
        length = 0;
        if (next < 0 || next == '{' || next == '}') {
            return take();
        }
        return next == '"' ? quoted() : word();
    }

    private void skipGap() throws IOException {
        for (boolean comment = false; next >= 0; take()) {
            comment = next == ';' || (comment && next != '\n' && next != '\r');
            if (!comment && next > ' ' && next != ',') {
                return;
            }
        }
    }

    /** A string has no escapes. */
    private int quoted() throws IOException {
        take();
        while (next >= 0 && next != '"') {
            keep();
        }
        take();
        return '"';
    }

    private int word() throws IOException {
        while (next > ' ' && ",:;{}\"".indexOf(next) < 0) {
            keep();
        }
        while (next == ' ' || next == '\t') {
            take();
        }
        return next == ':' ? take() : '"';
    }

    private void keep() throws IOException {
        int taken = take();
        if (length < token.length) {
            token[length++] = (byte) taken;
        }
    }

    private int take() throws IOException {
        int taken = next;
        next = in.read();
        return taken;
    }
}
