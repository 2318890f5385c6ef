package dev.vwip.table.json;

import dev.vwip.schema.Property;
import dev.vwip.schema.check.DefaultEncoder;
import dev.vwip.table.payload.BitWriter;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.LayoutCache;
import java.util.HexFormat;

/** Reads a schema's defaults as the shell's {@code --set} does. */
public final class TypedDefaults implements DefaultEncoder {
    private final LayoutCache layouts = new LayoutCache();

    @Override
    public String encode(Property property, String typed) {
        FieldLayout field = layouts.of(property);
        BitWriter out = new BitWriter();
        field.writeValue(FromJson.value(field, TypedValue.parse(field, typed)), out);
        return HexFormat.of().formatHex(out.toBytes());
    }
}
