package dev.vwip.table;

import dev.vwip.schema.Property;
import dev.vwip.table.payload.FieldLayout;

/** A property's place in the states of one table. Look it up once with {@link Table#field}, and keep it. */
public final class Field {
    final FieldLayout layout;
    // Copies, which save the typed getters and setters a load each.
    final Object owner;
    final FieldLayout.Kind kind;
    final int index;
    final int slot;

    Field(FieldLayout layout) {
        this.layout = layout;
        owner = layout.owner;
        kind = layout.kind;
        index = layout.index;
        slot = layout.slot;
    }

    public Property property() {
        return layout.property();
    }

    @Override
    public String toString() {
        return layout.toString();
    }
}
