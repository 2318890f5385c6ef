package dev.vwip.table;

import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.Layout;
import org.jspecify.annotations.Nullable;

/** A property's place in the states of one table. Look it up once with {@link Table#field}, and keep it. */
public final class Field {
    final FieldLayout layout;
    // Copies, which save the typed getters and setters a load each.
    final Layout owner;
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

    /** A property of this field's struct, or of the structs in its list or map. */
    public Field member(String name) {
        return new Field(struct().field(name));
    }

    public Field member(int nid) {
        return new Field(struct().field(nid));
    }

    /** An empty state of this field's struct, to fill and give to {@link State#setStruct}. */
    public State newState() {
        return new State(struct());
    }

    private Layout struct() {
        if (!(layout.type.innermost() instanceof Type.Struct)) {
            throw new IllegalArgumentException(this + " is a " + layout.type);
        }
        return (kind == FieldLayout.Kind.STRUCT ? layout : layout.element()).struct();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Field field && layout.equals(field.layout);
    }

    @Override
    public int hashCode() {
        return layout.hashCode();
    }

    @Override
    public String toString() {
        return layout.toString();
    }
}
