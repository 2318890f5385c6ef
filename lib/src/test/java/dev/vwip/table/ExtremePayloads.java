package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.table.payload.Containers;
import dev.vwip.table.payload.FieldLayout;
import dev.vwip.table.payload.FieldValues;
import dev.vwip.table.payload.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.LongStream;

/** The payloads that are hardest on another version: each variant, whole and redacted, and each value at its ends. */
public final class ExtremePayloads {
    /** More than any max-length in the tests. */
    private static final int UNLIMITED = 9;

    private ExtremePayloads() {}

    public static List<byte[]> of(Table table) {
        return payloads(table.newState().values.layout, table.schema().root());
    }

    private static List<byte[]> payloads(Layout layout, Group root) {
        List<List<byte[]>> values =
                Arrays.stream(layout.fields).map(ExtremePayloads::values).toList();
        List<byte[]> payloads = new ArrayList<>();
        boolean[] tried = new boolean[layout.fields.length];
        for (Set<Property> variant : RandomSchemas.variants(root)) {
            FieldValues state = new FieldValues(layout);
            List<FieldLayout> fields = variant.stream()
                    .map(property -> layout.field(property.nid()))
                    .toList();
            fields.forEach(field -> state.put(field, values.get(field.index).get(0)));
            payloads.add(state.toBytes());
            for (FieldLayout field :
                    fields.stream().filter(field -> !tried[field.index]).toList()) {
                tried[field.index] = true;
                for (byte[] value : values.get(field.index)) {
                    state.put(field, value);
                    payloads.add(state.toBytes());
                }
                state.put(field, values.get(field.index).get(0));
            }
            if (layout.hasOwnerOnly) {
                state.redacted = true;
                fields.forEach(field -> state.present[field.index] = !field.ownerOnly);
                payloads.add(state.toBytes());
            }
        }
        return payloads;
    }

    private static List<byte[]> values(FieldLayout field) {
        int longest = Math.min(field.maxLength, UNLIMITED);
        return switch (field.kind) {
            case STRUCT -> payloads(field.struct(), ((Type.Struct) field.type).root());
            case LIST, MAP -> containers(field, longest);
            case TEXT, URI -> List.of("😀".repeat(longest).getBytes(UTF_8));
            case JSON -> List.of("1".repeat(longest).getBytes(UTF_8));
            case BYTES -> List.of(new byte[longest], new byte[] {-1});
            case ENUM -> fixed(field, LongStream.rangeClosed(0, field.limit));
            case FLOAT64 -> fixed(field, LongStream.of(0, -1, Double.doubleToLongBits(Double.MAX_VALUE)));
            default -> fixed(field, LongStream.of(0, field.limit, field.limit >>> 1, (field.limit >>> 1) + 1));
        };
    }

    private static List<byte[]> fixed(FieldLayout field, LongStream codes) {
        return codes.mapToObj(code -> field.value(
                        LongStream.generate(() -> code).limit(field.lanes).toArray()))
                .toList();
    }

    private static List<byte[]> containers(FieldLayout field, int longest) {
        List<byte[]> elements = values(field.element());
        List<byte[]> containers = new ArrayList<>();
        elements.forEach(element -> containers.add(container(field, List.of(element))));
        containers.add(container(field, Collections.nCopies(longest, elements.get(0))));
        return containers;
    }

    private static byte[] container(FieldLayout field, List<byte[]> elements) {
        SortedMap<byte[], byte[]> entries = Containers.noEntries();
        elements.forEach(element -> entries.put(new byte[] {(byte) entries.size()}, element));
        return field.kind == FieldLayout.Kind.LIST ? Containers.list(field, elements) : Containers.map(field, entries);
    }
}
