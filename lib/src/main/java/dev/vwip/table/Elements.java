package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.LayoutCache;
import dev.vwip.table.payload.Spans;
import java.util.NoSuchElementException;

/**
 * Walks a list or a map with no allocation. Each element is read with the typed getters, as the one property of a small state:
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

    private final boolean map;
    private int keyFrom;
    private int keyLength;

    Elements(FieldLayout container) {
        field = new Field(LayoutCache.elementOf(container));
        current = new State(field.owner);
        map = container.kind == FieldLayout.Kind.MAP;
    }

    Elements start(byte[] source, long span) {
        in.reset(source, Spans.from(span), Spans.length(span));
        left = in.varint();
        current.values.clear().heap = source;
        return this;
    }

    /** Moves to the next element, where there is one. */
    public boolean next() {
        current.values.present[0] = left > 0;
        if (left > 0) {
            left--;
            if (map) {
                in.align();
                keyLength = in.varint();
                keyFrom = in.skip(keyLength);
            }
            current.values.interpreter.readValue(field.layout, in);
        }
        return current.values.present[0];
    }

    /** The key of a map's entry. */
    public String key() {
        if (!map || !current.has(field)) {
            throw new NoSuchElementException("the walk is not at an entry of a map");
        }
        return new String(in.bytes(), keyFrom, keyLength, UTF_8);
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
