package dev.vwip.capture;

import dev.vwip.wire.Field;
import dev.vwip.wire.Field.Kind;
import java.util.ArrayList;
import java.util.List;

/** A {@link Field} as the JSON form has it, with inlined parts in their parent's place. */
final class Slot {
    final String key;
    final Kind kind;
    final int size;
    final Slot[] parts;
    /** Whether it is the element of a list. */
    final boolean element;

    final boolean payload;
    /** Whether it holds a patch's changed properties. */
    final boolean delta;
    /** A comma and the quoted key with its colon; only the comma for an element of a list. */
    final byte[] jsonKey;

    private Slot(String key, Kind kind, int size, Slot[] parts, boolean element) {
        this.key = key;
        this.kind = kind;
        this.size = size;
        this.parts = parts;
        this.element = element;
        this.payload = kind == Kind.GROUP && key.equals("payload");
        this.delta = kind == Kind.BYTES && key.equals("delta");
        this.jsonKey = Output.ascii(element ? "," : ",\"".concat(key).concat("\":"));
    }

    /** A whole body. */
    static Slot body(List<Field> layout) {
        return new Slot("body", Kind.GROUP, 0, flattened(layout), false);
    }

    boolean isList() {
        return kind == Kind.REPEATED || kind == Kind.PACKED_MOVEMENTS;
    }

    /** The fewest bytes that it takes. */
    int leastBytes() {
        return switch (kind) {
            case BYTES, TEXT, OPTIONALS -> 4;
            case REPEATED, PACKED_MOVEMENTS -> 0;
            default -> {
                int sum = size;
                for (Slot part : parts) {
                    sum += part.leastBytes();
                }
                yield sum;
            }
        };
    }

    /** Whether it always takes {@link #leastBytes}. */
    boolean isFixed() {
        boolean fixed = kind == Kind.GROUP || (size > 0 && !isList());
        for (Slot part : parts) {
            fixed &= part.isFixed();
        }
        return fixed;
    }

    private static Slot of(Field field, boolean element) {
        Slot[] parts = switch (field.kind()) {
            case REPEATED -> new Slot[] {of(field.parts().get(0), true)};
            case PACKED_MOVEMENTS -> new Slot[] {new Slot(field.key(), Kind.GROUP, 0, flattened(field.parts()), true)};
            default -> flattened(field.parts());
        };
        return new Slot(field.key(), field.kind(), field.size(), parts, element);
    }

    private static Slot[] flattened(List<Field> fields) {
        List<Slot> slots = new ArrayList<>();
        for (Field field : fields) {
            slots.addAll(field.kind() == Kind.INLINE ? List.of(flattened(field.parts())) : List.of(of(field, false)));
        }
        return slots.toArray(new Slot[0]);
    }
}
