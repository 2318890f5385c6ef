package dev.vwip.table.payload;

import dev.vwip.io.BadInputException;
import dev.vwip.table.payload.FieldLayout.Kind;
import java.util.Arrays;

/** Checks one layout's values of variable length where they lie, and allocates nothing once it has seen each struct. */
public final class ValueChecker {
    private final BitReader in = new BitReader(new byte[0], 0, 0);
    private final int fieldCount;
    /** By field, room to read its struct in. */
    private FieldValues[] scratch = {};

    public ValueChecker(Layout layout) {
        fieldCount = layout.fields.length;
    }

    /** Checks what {@link FieldLayout#readValue} did not, and returns the value. */
    public byte[] check(FieldLayout field, byte[] value) {
        if (!field.isFixed()) {
            FieldValues.requireSize(value.length);
            check(field, Arrays.copyOf(value, value.length + BitReader.SLACK), 0, value.length);
        }
        return value;
    }

    /** Checks a variable value. The array of a list, a map or a struct must have {@link BitReader#SLACK} after it. */
    public void check(FieldLayout field, byte[] bytes, int from, int length) {
        if (!field.hasParts()) {
            checkPlain(field, bytes, from, length);
            return;
        }
        long mark = in.mark();
        in.reset(bytes, from, length);
        if (field.kind == Kind.STRUCT) {
            scratch(field).interpreter.read(in);
        } else if (field.kind == Kind.LIST) {
            checkList(field);
        } else {
            checkMap(field);
        }
        in.restore(mark);
    }

    /** Checks bytes, a text, a URI or a json value. */
    public static void checkPlain(FieldLayout field, byte[] bytes, int from, int length) {
        if (field.kind == Kind.URI) {
            checkUri(bytes, from, length);
        } else if (field.kind != Kind.BYTES) {
            checkText(bytes, from, length);
        }
        if (field.kind == Kind.JSON) {
            JsonText.check(bytes, from, length);
        }
        if (length > field.maxLength) {
            field.checkLength(field.kind == Kind.BYTES ? length : Utf8.codePoints(bytes, from, length));
        }
    }

    private FieldValues scratch(FieldLayout field) {
        if (scratch.length == 0) {
            scratch = new FieldValues[fieldCount];
        }
        if (scratch[field.index] == null) {
            scratch[field.index] = new FieldValues(field.struct());
        }
        return scratch[field.index];
    }

    private void checkList(FieldLayout list) {
        FieldLayout element = list.element();
        int count = list.checkLength(in.varint());
        in.require((long) count * (element.isFixed() ? element.fixedBits() : 8));
        for (int i = 0; i < count; i++) {
            try {
                checkNext(element);
            } catch (BadInputException e) {
                throw Containers.blame(i, e);
            }
        }
        in.align();
        in.requireEnd();
    }

    private void checkMap(FieldLayout map) {
        byte[] bytes = in.bytes();
        int before = -1;
        int beforeEnd = -1;
        for (int left = map.checkLength(in.varint()); left > 0; left--) {
            int length = in.varint();
            int key = in.skip(length);
            checkText(bytes, key, length);
            if (before >= 0 && Arrays.compareUnsigned(bytes, before, beforeEnd, bytes, key, key + length) >= 0) {
                throw new BadInputException("the keys of the map are repeated or out of order");
            }
            before = key;
            beforeEnd = key + length;
            try {
                checkNext(map.element());
                in.align();
            } catch (BadInputException e) {
                throw Containers.blame(Arrays.copyOfRange(bytes, before, beforeEnd), e);
            }
        }
        in.requireEnd();
    }

    private void checkNext(FieldLayout element) {
        for (int lane = 0; lane < element.lanes; lane++) {
            element.read(in, lane);
        }
        if (!element.isFixed()) {
            int length = in.varint();
            check(element, in.bytes(), in.skip(length), length);
        }
    }

    public static void checkUri(byte[] bytes, int from, int length) {
        if (!Utf8.isSurelyGraphic(bytes, from, length)) {
            checkUnusualUri(bytes, from, length);
        }
    }

    private static void checkUnusualUri(byte[] bytes, int from, int length) {
        if (length == 0) {
            throw new BadInputException("an asset's URI cannot be empty");
        }
        checkText(bytes, from, length);
        for (int i = from; i < from + length; i++) {
            if ((bytes[i] >= 0 && bytes[i] <= ' ') || bytes[i] == 0x7f) {
                throw new BadInputException("an asset's URI has no space or control character; write a space as %20");
            }
        }
    }

    public static void checkText(byte[] bytes, int from, int length) {
        if (!Utf8.isValid(bytes, from, length)) {
            throw new BadInputException("the text is not UTF-8");
        }
    }
}
