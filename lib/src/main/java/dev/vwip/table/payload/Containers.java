package dev.vwip.table.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * Takes checked lists and maps apart, and puts them together. A value is its bytes: the codes of a fixed one, padded, or
 * what follows the length of a variable one. A key is its UTF-8.
 */
public final class Containers {
    private Containers() {}

    public static List<byte[]> elements(FieldLayout list, byte[] value) {
        BitReader in = BitReader.of(value);
        List<byte[]> elements = new ArrayList<>();
        for (int left = in.varint(); left > 0; left--) {
            elements.add(list.element().readValue(in));
        }
        return elements;
    }

    public static byte[] list(FieldLayout list, List<byte[]> elements) {
        BitWriter out = new BitWriter();
        out.varint(list.checkLength(elements.size()));
        for (byte[] element : elements) {
            list.element().writeValue(element, out);
            FieldValues.requireSize(out.size());
        }
        return out.toBytes();
    }

    public static SortedMap<byte[], byte[]> noEntries() {
        return new TreeMap<>(Arrays::compareUnsigned);
    }

    public static SortedMap<byte[], byte[]> entries(FieldLayout map, byte[] value) {
        BitReader in = BitReader.of(value);
        SortedMap<byte[], byte[]> entries = noEntries();
        for (int left = in.varint(); left > 0; left--) {
            entries.put(in.blob(), map.element().readValue(in));
            in.align();
        }
        return entries;
    }

    public static byte[] map(FieldLayout map, SortedMap<byte[], byte[]> entries) {
        BitWriter out = new BitWriter();
        out.varint(map.checkLength(entries.size()));
        entries.forEach((key, value) -> {
            out.blob(key, 0, key.length);
            map.element().writeValue(value, out);
            out.align();
            FieldValues.requireSize(out.size());
        });
        return out.toBytes();
    }

    /** Gives each element or entry of a list or a map a new value, and refuses a result as soon as it is too large. */
    static byte[] convert(FieldLayout from, byte[] value, FieldLayout to, UnaryOperator<byte[]> conversion) {
        BitReader in = BitReader.of(value);
        BitWriter out = new BitWriter();
        boolean map = from.kind == FieldLayout.Kind.MAP;
        int count = to.checkLength(in.varint());
        out.varint(count);
        for (int i = 0; i < count; i++) {
            byte[] key = map ? in.blob() : new byte[0];
            try {
                if (map) {
                    out.blob(key, 0, key.length);
                }
                to.element().writeValue(conversion.apply(from.element().readValue(in)), out);
            } catch (BadInputException e) {
                throw map ? blame(key, e) : blame(i, e);
            }
            if (map) {
                in.align();
                out.align();
            }
            FieldValues.requireSize(out.size());
        }
        return out.toBytes();
    }

    public static BadInputException blame(int index, BadInputException failure) {
        return new BadInputException("element " + index + ": " + failure.getMessage(), failure);
    }

    public static BadInputException blame(byte[] key, BadInputException failure) {
        return new BadInputException(
                "key '" + JsonText.shorten(new String(key, UTF_8)) + "': " + failure.getMessage(), failure);
    }
}
