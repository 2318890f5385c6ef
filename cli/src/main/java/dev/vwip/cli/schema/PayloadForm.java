package dev.vwip.cli.schema;

import dev.vwip.cli.common.Console;
import dev.vwip.io.BadInputException;
import dev.vwip.table.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import picocli.CommandLine.Option;

/** How {@code encode} writes a payload and {@code decode} reads one. */
final class PayloadForm {
    private static final int TAG_BYTES = 16;

    @Option(names = "--hex", description = "The payload is in hex digits, not raw bytes.")
    private boolean hex;

    @Option(
            names = "--tagged",
            description =
                    "The table's 16-byte fingerprint comes before the payload, so that decode refuses the wrong table.")
    private boolean tagged;

    void write(Console console, Table table, byte[] payload) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate((tagged ? TAG_BYTES : 0) + payload.length);
        if (tagged) {
            bytes.putLong(table.fingerprint().getMostSignificantBits());
            bytes.putLong(table.fingerprint().getLeastSignificantBits());
        }
        bytes.put(payload);
        if (hex || console.terminals().out()) {
            console.println(HexFormat.of().formatHex(bytes.array()));
        } else {
            console.out().write(bytes.array());
        }
    }

    byte[] read(Console console, Table table) throws IOException {
        byte[] bytes = hex ? unhex(SchemaInputs.standardText(console)) : SchemaInputs.standardBytes(console);
        if (!tagged) {
            return bytes;
        }
        if (bytes.length < TAG_BYTES) {
            throw new BadInputException("the input is too short to start with a fingerprint");
        }
        ByteBuffer tag = ByteBuffer.wrap(bytes);
        table.requireFingerprint(new UUID(tag.getLong(), tag.getLong()));
        return Arrays.copyOfRange(bytes, TAG_BYTES, bytes.length);
    }

    private static byte[] unhex(String text) {
        try {
            return HexFormat.of().parseHex(text.replaceAll("[\\s:]", ""));
        } catch (IllegalArgumentException e) {
            throw new BadInputException("the input is not pairs of hex digits", e);
        }
    }
}
