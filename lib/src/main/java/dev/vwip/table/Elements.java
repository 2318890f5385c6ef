package dev.vwip.table;

import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import java.util.List;

/**
 * Walks a list with no allocation. Each element is read with the typed getters, as the one property of a small state:
 *
 * <pre>{@code
 * for (Elements tags = state.elements(field); tags.next(); ) {
 *     String tag = tags.current().getString(tags.field());
 * }
 * }</pre>
 */
public final class Elements {
    private final State current;
    private final Field field;
    private final BitReader in = new BitReader(new byte[0], 0, 0);
    private int left;

    Elements(Field list) {
        Property whole = list.property();
        Property element = new Property(whole.nid(), whole.name(), whole.semantic(), list.element().type, whole.href());
        current = new State(new Layout(new Group(List.of(element), List.of())));
        field = current.layout.fields[0];
    }

    Elements start(byte[] source, long span) {
        in.reset(source, Blobs.from(span), Blobs.length(span));
        left = in.varint();
        current.clear().heap = source;
        return this;
    }

    /** Moves to the next element, where there is one. */
    public boolean next() {
        current.present[0] = left > 0;
        if (left > 0) {
            left--;
            current.interpreter.readValue(field, in);
        }
        return current.present[0];
    }

    /** Holds the element, for reading only. */
    public State current() {
        return current;
    }

    /** The element's field in {@link #current}. */
    public Field field() {
        return field;
    }
}
