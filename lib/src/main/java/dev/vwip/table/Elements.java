package dev.vwip.table;

import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.Blobs;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.Layout;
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

    Elements(FieldLayout list) {
        Property whole = list.property();
        Property element = new Property(whole.nid(), whole.name(), whole.semantic(), list.element().type, whole.href());
        current = new State(new Layout(new Group(List.of(element), List.of()), layout -> null));
        field = new Field(current.values.layout.fields[0]);
    }

    Elements start(byte[] source, long span) {
        in.reset(source, Blobs.from(span), Blobs.length(span));
        left = in.varint();
        current.values.clear().heap = source;
        return this;
    }

    /** Moves to the next element, where there is one. */
    public boolean next() {
        current.values.present[0] = left > 0;
        if (left > 0) {
            left--;
            current.values.interpreter.readValue(field.layout, in);
        }
        return current.values.present[0];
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
