package dev.vwip.capture.print;

import dev.vwip.capture.decode.BodyField;
import dev.vwip.capture.decode.FieldVisitor;
import dev.vwip.capture.decode.MessageView;
import dev.vwip.capture.decode.SecretFields;
import dev.vwip.capture.ip.UdpDatagram;
import dev.vwip.wire.codec.WireField.Kind;
import java.util.HexFormat;
import java.util.List;

/** Writes a row for each field of a body: offset, name and bytes. */
final class HexRows extends FieldVisitor {
    private static final int BYTES_PER_ROW = 16;
    private static final int OFFSET_COLUMN = 12;
    private static final int BYTES_COLUMN = 50;

    private final Utf8Buffer out;
    private final MessageView message;
    private String path = "";
    private int depth;

    HexRows(Utf8Buffer out, MessageView message) {
        this.out = out;
        this.message = message;
    }

    /** Writes the rows of a header that starts at {@code start}, with offsets counted from the datagram's start. */
    static void header(Utf8Buffer out, String prefix, List<HeaderFields.Part> parts, UdpDatagram datagram, int start) {
        int at = start;
        for (HeaderFields.Part part : parts) {
            rows(out, prefix + part.key(), at - datagram.start(), hex(datagram.bytes(), at, at + part.size()));
            at += part.size();
        }
    }

    /** A packed body has no fields to point at. */
    void write() {
        MessageView.Packed packed = message.packed();
        if (packed == null) {
            walk(message);
        } else {
            rows(out, "(packed)", 0, hex(packed.body(), 0, packed.body().length));
        }
    }

    @Override
    protected void open(BodyField field, byte[] bytes, int start) {
        if (depth++ > 0 && !field.isList()) {
            path += field.key + ".";
        }
        if (field.kind == Kind.OPTIONALS) {
            field("(present)", bytes, start, start + 4);
        }
    }

    @Override
    protected void close(BodyField field, byte[] bytes, int start, int end) {
        if (--depth > 0 && !field.isList()) {
            path = path.substring(0, path.length() - field.key.length() - 1);
        }
    }

    @Override
    protected void movements(BodyField field, byte[] bytes, int start, int end) {
        field(field.key, bytes, start, end);
    }

    @Override
    protected void value(BodyField field, byte[] bytes, int start, int end) {
        if (field.kind == Kind.BYTES || field.kind == Kind.TEXT) {
            field(field.key + " (length)", bytes, start - 4, start);
        }
        if (SecretFields.isSecret(message.type(), field)) {
            rows(out, path + field.key, start - message.start(), "** ".repeat(end - start));
        } else {
            field(field.key, bytes, start, end);
        }
    }

    private void field(String key, byte[] bytes, int start, int end) {
        rows(out, path + key, start - message.start(), hex(bytes, start, end));
    }

    private static String hex(byte[] bytes, int start, int end) {
        return HexFormat.of().withSuffix(" ").formatHex(bytes, start, end);
    }

    /** @param hex three characters for each byte */
    private static void rows(Utf8Buffer out, String name, int offset, String hex) {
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
