package dev.vwip.capture.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.wire.codec.WireField;
import dev.vwip.wire.codec.WireField.Kind;
import java.util.ArrayList;
import java.util.List;

/** A {@link WireField} as the JSON form has it, with inlined parts in their parent's place. */
public final class BodyField {
    public final String key;
    public final Kind kind;
    public final int size;
    public final BodyField[] parts;
    /** Whether it is the element of a list. */
    public final boolean element;

    public final boolean payload;
    /** Whether it holds a patch's changed properties. */
    public final boolean delta;
    /** A comma and the quoted key with its colon; only the comma for an element of a list. */
    public final byte[] jsonKey;

    private BodyField(String key, Kind kind, int size, BodyField[] parts, boolean element) {
        this.key = key;
        this.kind = kind;
        this.size = size;
        this.parts = parts;
        this.element = element;
        this.payload = kind == Kind.GROUP && key.equals("payload");
        this.delta = kind == Kind.BYTES && key.equals("delta");
        this.jsonKey = (element ? "," : ",\"".concat(key).concat("\":")).getBytes(UTF_8);
    }

    /** A whole body. */
    static BodyField body(List<WireField> layout) {
        return new BodyField("body", Kind.GROUP, 0, flattened(layout), false);
    }

    public boolean isList() {
        return kind == Kind.REPEATED || kind == Kind.PACKED_MOVEMENTS;
    }

    /** The fewest bytes that it takes. */
    int leastBytes() {
        return switch (kind) {
            case BYTES, TEXT, OPTIONALS -> 4;
            case REPEATED, PACKED_MOVEMENTS -> 0;
            default -> {
                int sum = size;
                for (BodyField part : parts) {
                    sum += part.leastBytes();
                }
                yield sum;
            }
        };
    }

    /** Whether it always takes {@link #leastBytes}. */
    boolean isFixed() {
        boolean fixed = kind == Kind.GROUP || (size > 0 && !isList());
        for (BodyField part : parts) {
            fixed &= part.isFixed();
        }
        return fixed;
    }

    private static BodyField of(WireField declared, boolean element) {
        BodyField[] parts = switch (declared.kind()) {
            case REPEATED -> new BodyField[] {of(declared.parts().get(0), true)};
            case PACKED_MOVEMENTS ->
                new BodyField[] {new BodyField(declared.key(), Kind.GROUP, 0, flattened(declared.parts()), true)};
            default -> flattened(declared.parts());
        };
        return new BodyField(declared.key(), declared.kind(), declared.size(), parts, element);
    }

    private static BodyField[] flattened(List<WireField> layout) {
        List<BodyField> fields = new ArrayList<>();
        for (WireField declared : layout) {
            fields.addAll(
                    declared.kind() == Kind.INLINE
                            ? List.of(flattened(declared.parts()))
                            : List.of(of(declared, false)));
        }
        return fields.toArray(new BodyField[0]);
    }
}
