package dev.vwip.capture;

import dev.vwip.wire.Field.Kind;
import java.util.List;

/** Writes a row for each field of a body: offset, name and bytes. */
final class HexRows extends FieldWalk {
    private static final int BYTES_PER_ROW = 16;
    private static final int OFFSET_COLUMN = 12;
    private static final int BYTES_COLUMN = 50;

    private final Output out;
    private final MessageView message;
    private String path = "";
    private int depth;

    HexRows(Output out, MessageView message) {
        this.out = out;
        this.message = message;
    }

    /** Writes the rows of a header that starts at {@code start}, with offsets counted from the datagram's start. */
    static void header(Output out, String prefix, List<Headers.Part> parts, Datagram datagram, int start) {
        int at = start;
        for (Headers.Part part : parts) {
            rows(out, prefix + part.key(), at - datagram.start(), hex(datagram.bytes(), at, at + part.size()));
            at += part.size();
        }
    }

    @Override
    void open(Slot slot, byte[] bytes, int start) {
        if (depth++ > 0 && !slot.isList()) {
            path += slot.key + ".";
        }
        if (slot.kind == Kind.OPTIONALS) {
            field("(present)", bytes, start, start + 4);
        }
    }

    @Override
    void close(Slot slot, byte[] bytes, int start, int end) {
        if (--depth > 0 && !slot.isList()) {
            path = path.substring(0, path.length() - slot.key.length() - 1);
        }
    }

    @Override
    void movements(Slot slot, byte[] bytes, int start, int end) {
        field(slot.key, bytes, start, end);
    }

    @Override
    void value(Slot slot, byte[] bytes, int start, int end) {
        if (slot.kind == Kind.BYTES || slot.kind == Kind.TEXT) {
            field(slot.key + " (length)", bytes, start - 4, start);
        }
        if (Secrets.isSecret(message.type(), slot)) {
            rows(out, path + slot.key, start - message.start(), "** ".repeat(end - start));
        } else {
            field(slot.key, bytes, start, end);
        }
    }

    private void field(String key, byte[] bytes, int start, int end) {
        rows(out, path + key, start - message.start(), hex(bytes, start, end));
    }

    private static String hex(byte[] bytes, int start, int end) {
        Output text = new Output();
        for (int at = start; at < end; at++) {
            text.hex(bytes[at]).put(' ');
        }
        return text.toString();
    }

    /** @param hex three characters for each byte */
    private static void rows(Output out, String name, int offset, String hex) {
        for (int at = 0; at < hex.length(); at += 3 * BYTES_PER_ROW) {
            int line = out.size();
            out.spacesTo(line + OFFSET_COLUMN).put(Integer.toString(offset + at / 3));
            out.spacesTo(line + OFFSET_COLUMN + 5).put(' ').put(at == 0 ? name : "");
            out.spacesTo(line + BYTES_COLUMN).put(' ');
            out.put(hex.substring(at, Math.min(hex.length(), at + 3 * BYTES_PER_ROW) - 1))
                    .put('\n');
        }
    }
}
