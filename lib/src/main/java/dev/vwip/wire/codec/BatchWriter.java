package dev.vwip.wire.codec;

/** Writes any choice of a tick's movements as the bodies of MOVEMENT_BATCH_EVENTs. */
public interface BatchWriter {
    /** The most movements in a batch. */
    int MAX_MOVEMENTS = 255;

    /** Settles how many of the rows {@code chosen[from..to)} the next body of at most {@code maxBytes} holds. */
    int plan(int[] chosen, int from, int to, int maxBytes);

    /** Writes the body just planned, and returns where it ends. */
    int write(int[] chosen, int from, byte[] out, int offset);
}
