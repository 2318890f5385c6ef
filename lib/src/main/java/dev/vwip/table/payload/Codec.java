package dev.vwip.table.payload;

import dev.vwip.io.BadInputException;

/** The payload format for one layout, as straight-line code. It says only that data is bad; {@link PayloadInterpreter} says why. */
public interface Codec {
    /**
     * Reads the payload at the start of the heap, which has room for the layout's longest head.
     *
     * @return false, or throws {@link BadInputException}, where the payload is bad
     */
    boolean read(long[] slots, boolean[] present, byte[] heap, FieldValues state, int length);

    /** Returns the offset after the payload, or -1 where the properties present are no valid state. */
    int write(long[] slots, boolean[] present, byte[] heap, byte[][] own, byte[] out, int offset);
}
