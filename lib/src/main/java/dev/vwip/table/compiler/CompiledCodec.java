package dev.vwip.table.compiler;

import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.BitWriter;
import dev.vwip.table.payload.Codec;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.Spans;
import dev.vwip.table.payload.ValueChecker;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The base of every generated codec. Its static methods are the parts that the generated code calls. */
abstract class CompiledCodec implements Codec {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    /** The offset after a head of so many bits, or -1 where its padding is not zero. */
    static int afterHead(byte[] heap, int bits) {
        return (BitReader.window(heap, bits) & ((1 << (-bits & 7)) - 1)) == 0 ? (bits + 7) >>> 3 : -1;
    }

    /** Finds the variable value at an offset, and returns the offset after it, or -1. */
    static int locate(byte[] heap, int at, int end, long[] slots, int slot) {
        if (at < 0 || at >= end) {
            return -1;
        }
        int length = heap[at];
        if (length < 0) {
            return locateLong(heap, at, end, slots, slot);
        }
        slots[slot] = Spans.span(at + 1, length);
        return length < end - at ? at + 1 + length : -1;
    }

    private static int locateLong(byte[] heap, int at, int end, long[] slots, int slot) {
        int two = (heap[at] & 0x7f) | (heap[at + 1] << 7);
        int size = two >= 0 ? 2 : 3;
        int length = two >= 0 ? two : (two & 0x3fff) | (heap[at + 2] << 14);
        slots[slot] = Spans.span(at + size, length);
        return length > 0 && BitWriter.varintBytes(length) == size && length <= end - at - size
                ? at + size + length
                : -1;
    }

    private static int putLength(byte[] out, int at, int length) {
        out[at] = (byte) (length < 0x80 ? length : length | 0x80);
        return length < 0x80 ? at + 1 : putLength(out, at + 1, length >>> 7);
    }

    static void checkText(byte[] heap, long span) {
        ValueChecker.checkText(heap, Spans.from(span), Spans.length(span));
    }

    static void checkUri(byte[] heap, long span) {
        ValueChecker.checkUri(heap, Spans.from(span), Spans.length(span));
    }

    static void check(byte[] heap, long span, FieldValues state, int index) {
        state.checker.check(state.layout.fields[index], heap, Spans.from(span), Spans.length(span));
    }

    static void putWord(byte[] out, int at, long word) {
        BitReader.LONGS.set(out, at, word);
    }

    /** Writes the last, partly filled word of a head, and nothing beyond it. Returns the offset after it. */
    static int putRest(byte[] out, int at, long word, int bits) {
        int size = (bits + 7) >>> 3;
        if (size > 0) {
            putByte(out, at, word, 0);
            putByte(out, at, word, size >>> 1);
            putByte(out, at, word, size - 1);
        }
        if (size > 3) {
            INTS.set(out, at, (int) word);
            INTS.set(out, at + size - 4, (int) (word >>> (8 * (size - 4))));
        }
        return at + size;
    }

    private static void putByte(byte[] out, int at, long word, int index) {
        out[at + index] = (byte) (word >>> (8 * index));
    }

    /** Writes a variable value, and returns the offset after it. */
    static int putBlob(byte[] out, int offset, byte[] heap, byte[][] own, int index, long span) {
        int at = putLength(out, offset, Spans.length(span));
        System.arraycopy(Spans.isOwn(span) ? own[index] : heap, Spans.from(span), out, at, Spans.length(span));
        return at + Spans.length(span);
    }
}
