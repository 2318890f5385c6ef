package dev.vwip.table.payload;

import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the layouts of one table, with one for each struct however often it is used. */
public final class LayoutCache {
    private final IdentityHashMap<Type.Struct, Layout> structs = new IdentityHashMap<>();
    private final Function<Layout, @Nullable Codec> compiler;

    /** The compiler returns null for a layout that would gain nothing. */
    public LayoutCache(Function<Layout, @Nullable Codec> compiler) {
        this.compiler = compiler;
    }

    /** For layouts that are always interpreted. */
    public LayoutCache() {
        this(layout -> null);
    }

    public Layout of(Group root) {
        return new Layout(root, this, compiler);
    }

    public Layout of(Type.Struct struct) {
        Layout layout = structs.get(struct);
        if (layout == null) {
            layout = of(struct.root());
            structs.put(struct, layout);
        }
        return layout;
    }

    /** The field of a layout that has this property alone. */
    public FieldLayout of(Property property) {
        return of(new Group(List.of(property), List.of())).fields[0];
    }

    /** The field of a layout that has one element of a list, or one value of a map. A struct keeps its layout. */
    public static FieldLayout elementOf(FieldLayout container) {
        FieldLayout element = container.element();
        LayoutCache cache = new LayoutCache();
        if (element.type instanceof Type.Struct struct) {
            cache.structs.put(struct, element.struct());
        }
        Property whole = container.property();
        return cache.of(new Property(whole.nid(), whole.name(), whole.semantic(), element.type, whole.href()));
    }
}
