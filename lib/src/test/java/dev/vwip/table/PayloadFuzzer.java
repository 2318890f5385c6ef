package dev.vwip.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Property;
import dev.vwip.schema.Schema;
import dev.vwip.schema.Type;
import dev.vwip.table.payload.BitReader;
import dev.vwip.table.payload.FieldValues;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first byte picks a table; the rest is tried as a payload, a delta, JSON values and a typed value. */
public final class PayloadFuzzer {
    static final List<Table> TABLES =
            IntStream.range(0, 16).mapToObj(PayloadFuzzer::table).toList();
    static final List<byte[]> BASES =
            TABLES.stream().map(new RandomSchemas(0)::payload).toList();

    private PayloadFuzzer() {}

    private static Table table(int seed) {
        var root = new RandomSchemas(seed * 7919L, seed % 4 > 1).group(1 + seed);
        return CodecPropertiesTest.specialised(
                Table.of(RandomSchemas.schema(0, seed % 2 == 0 ? root : RandomSchemas.sharingNames(root, "n"))));
    }

    public static void fuzzerTestOneInput(byte[] data) {
        if (data.length == 0) {
            return;
        }
        Table table = TABLES.get(data[0] & 15);
        byte[] base = BASES.get(data[0] & 15);
        byte[] rest = Arrays.copyOfRange(data, 1, data.length);
        String text = new String(rest, UTF_8);
        payload(table, rest);
        valid(table, () -> table.apply(base, rest));
        valid(table, () -> table.update(base, Table.parseJson(text)));
        for (String name : table.propertyNames()) {
            valid(table, () -> table.update(base, table.decode(base).set(name, table.parseValue(name, text))));
        }
    }

    /** The two readers agree, and what they accept can be decoded and encoded again. */
    static void payload(Table table, byte[] bytes) {
        if (accepts(table, bytes)) {
            table.check(table.update(bytes, Table.parseJson("{}")));
            table.check(table.redact(bytes));
            JsonNode values = table.decode(bytes);
            if (!mayBeRedacted(table.schema())) {
                table.check(table.encode(values));
            }
        }
        if (table.newState().values.layout.codec() != null
                && generatedCodeAccepts(table, bytes) != acceptsWhole(table, bytes)) {
            throw new AssertionError("the generated code and the interpreter disagree");
        }
    }

    private static boolean mayBeRedacted(Schema schema) {
        return Stream.concat(Stream.of(schema.root()), schema.structs().stream().map(Type.Struct::root))
                .flatMap(root -> root.allProperties().stream())
                .anyMatch(Property::isOwnerOnly);
    }

    private static void valid(Table table, Supplier<byte[]> maker) {
        byte[] made;
        try {
            made = maker.get();
        } catch (BadInputException e) {
            return;
        }
        table.check(made);
    }

    private static FieldValues holding(Table table, byte[] bytes) {
        FieldValues state = table.newState().values;
        state.heap = Arrays.copyOf(bytes, Math.max(bytes.length, state.layout.maxHeadBytes) + BitReader.SLACK);
        return state;
    }

    /** Generated code leaves a redacted payload to the interpreter. */
    static boolean acceptsWhole(Table table, byte[] bytes) {
        return accepts(table, bytes) && !table.isRedacted(bytes);
    }

    private static boolean accepts(Table table, byte[] bytes) {
        FieldValues state = holding(table, bytes);
        try {
            state.interpreter.read(new BitReader(state.heap, 0, bytes.length));
            return bytes.length <= Table.MAX_PAYLOAD_BYTES;
        } catch (BadInputException e) {
            return false;
        }
    }

    static boolean generatedCodeAccepts(Table table, byte[] bytes) {
        FieldValues state = holding(table, bytes);
        try {
            return state.layout.codec().read(state.slots, state.present, state.heap, state, bytes.length)
                    && bytes.length <= Table.MAX_PAYLOAD_BYTES;
        } catch (BadInputException e) {
            return false;
        }
    }
}
