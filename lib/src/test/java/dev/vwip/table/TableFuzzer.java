package dev.vwip.table;

import dev.vwip.io.BadInputException;
import dev.vwip.table.format.VwtWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The data is a table, whose checksum is put right first. A table that is accepted must then work. */
public final class TableFuzzer {
    private TableFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        Table table;
        try {
            table = Table.fromBytes(sealed(data));
        } catch (BadInputException e) {
            return;
        }
        table.describe();
        table.newState().values.layout.specialise();
        for (int length = 0; length < 24; length++) {
            PayloadFuzzer.payload(table, new byte[length]);
        }
    }

    public static byte[] sealed(byte[] data) {
        byte[] vwt = Arrays.copyOf(data, data.length);
        if (vwt.length >= 4) {
            int end = vwt.length - 4;
            ByteBuffer.wrap(vwt).order(ByteOrder.LITTLE_ENDIAN).putInt(end, (int) VwtWriter.checksum(vwt, end));
        }
        return vwt;
    }
}
