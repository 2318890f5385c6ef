package dev.vwip.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import dev.vwip.schema.Type;
import dev.vwip.testkit.Mutations;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 200, shrinking = ShrinkingMode.OFF)
class CodecPropertiesTest {
    private static RandomSchemas ofEitherFormat(long seed) {
        return new RandomSchemas(seed, seed % 2 == 0);
    }

    private static Table table(RandomSchemas random, long seed) {
        Group root = random.group(1 + Math.floorMod(seed, 14));
        return Table.of(RandomSchemas.schema(0, seed % 3 == 0 ? RandomSchemas.sharingNames(root, "n") : root));
    }

    @Property(seed = "1")
    void aTableComesBackFromItsBytes(@ForAll long seed) {
        Table table = table(ofEitherFormat(seed), seed);
        assertThat(Table.fromBytes(table.toBytes()).schema()).isEqualTo(table.schema());
    }

    @Property(seed = "2", tries = 1000)
    void schemasAreEqualExactlyWhereTheyAllowTheSameVariants(@ForAll long seed) {
        RandomSchemas random = new RandomSchemas(seed);
        Group one = random.group(1 + Math.floorMod(seed, 4));
        Group other = random.group(one.allProperties());
        assertThat(RandomSchemas.variants(RandomSchemas.schema(0, one).root())).isEqualTo(RandomSchemas.variants(one));
        assertThat(RandomSchemas.schema(0, one).equals(RandomSchemas.schema(0, other)))
                .isEqualTo(RandomSchemas.variants(one).equals(RandomSchemas.variants(other)));
    }

    @Property(seed = "3", tries = 500)
    void aValueComesBackAsItWentIn(@ForAll long seed) {
        RandomSchemas random = new RandomSchemas(seed);
        var property = random.property(1);
        Table table = Table.of(RandomSchemas.schema(0, new Group(List.of(property), List.of())));
        ObjectNode values = ((ObjectNode) Table.parseJson("{}")).set("p1", random.value(property.type()));
        assertClose(
                property.type(),
                values.get("p1"),
                table.decode(table.encode(values)).get("p1"));
    }

    private static void assertClose(Type type, JsonNode sent, JsonNode received) {
        Type part = type instanceof Type.ListOf list
                ? list.element()
                : type instanceof Type.Vector v ? v.component() : null;
        if (type instanceof Type.Range range) {
            double halfStep = (range.max() - range.min()) / range.steps() / 2;
            assertThat(Math.abs(sent.doubleValue() - received.doubleValue())).isLessThan(halfStep + 1e-11);
        } else if (part != null) {
            assertThat(received).hasSameSizeAs(sent);
            for (int i = 0; i < sent.size(); i++) {
                assertClose(part, sent.get(i), received.get(i));
            }
        } else {
            assertThat(received).isEqualTo(sent);
        }
    }

    @Property(seed = "4", tries = 600)
    void aPayloadComesBackFromItsJsonText(@ForAll long seed) {
        RandomSchemas random = ofEitherFormat(seed);
        Table table = table(random, seed);
        byte[] payload = random.payload(table);
        assertThat(table.encode(Table.parseJson(table.decode(payload).toString())))
                .isEqualTo(payload);
    }

    @Property(seed = "5", tries = 500)
    void aDeltaLeadsFromOnePayloadToTheOther(@ForAll long seed) {
        RandomSchemas random = ofEitherFormat(seed);
        Table table = table(random, seed);
        byte[] from = random.payload(table);
        byte[] to = random.payload(table);
        assertThat(table.apply(from, table.delta(from, to))).isEqualTo(to);
        assertThat(table.apply(to, table.delta(from, to))).isEqualTo(to);
        assertThat(table.delta(to, to)).containsExactly(0);
    }

    @Property(seed = "9", tries = 400)
    void aDeltaOfEditsSaysTheSameAsJson(@ForAll long seed) {
        RandomSchemas random = new RandomSchemas(seed, true);
        Table table = Table.of(RandomSchemas.schema(0, random.group(6)));
        byte[] from = random.payload(table);
        byte[] to = table.encode(blend(table.decode(from), table.decode(random.payload(table)), new Random(seed)));
        byte[] delta = table.delta(from, to);
        assertThat(table.apply(from, delta)).isEqualTo(to);
        assertThat(table.apply(to, delta)).isEqualTo(to);
        assertThat(table.update(from, table.changes(delta))).isEqualTo(to);
    }

    /** The second value, with some parts taken from the first, so that the two are alike. */
    private static JsonNode blend(JsonNode first, JsonNode second, Random random) {
        if (second instanceof ObjectNode object && first.isObject()) {
            object.properties().stream()
                    .filter(entry -> first.has(entry.getKey()))
                    .forEach(entry -> entry.setValue(blend(first.get(entry.getKey()), entry.getValue(), random)));
        } else if (second instanceof ArrayNode array && first.isArray()) {
            for (int i = 0; i < Math.min(first.size(), array.size()); i++) {
                array.set(i, blend(first.get(i), array.get(i), random));
            }
        }
        return random.nextInt(second.isContainerNode() ? 8 : 2) == 0 ? first : second;
    }

    @Property(seed = "10", tries = 400)
    void aRedactedPayloadHasAllButWhatIsTheOwners(@ForAll long seed) {
        RandomSchemas random = new RandomSchemas(seed, true);
        Table table = Table.of(RandomSchemas.schema(0, random.group(8)));
        byte[] whole = random.payload(table);
        byte[] redacted = table.redact(whole);
        byte[] later = table.redact(random.payload(table));
        JsonNode expected = table.decode(whole);
        removeOwnerOnly(table.schema().root(), expected);
        assertThat(specialised(table).decode(redacted)).isEqualTo(expected);
        assertThat(table.redact(redacted)).isEqualTo(redacted);
        assertThat(table.update(redacted, Table.parseJson("{}"))).isEqualTo(redacted);
        assertThat(table.project(table, redacted)).isEqualTo(redacted);
        assertThat(table.apply(redacted, table.delta(redacted, later))).isEqualTo(later);
    }

    private static void removeOwnerOnly(Group root, JsonNode values) {
        for (var property : root.allProperties()) {
            JsonNode value = values.path(property.name());
            if (property.isOwnerOnly()) {
                ((ObjectNode) values).remove(property.name());
            } else if (property.type().innermost() instanceof Type.Struct struct && !value.isMissingNode()) {
                (property.type() instanceof Type.Struct ? List.of(value) : value)
                        .forEach(part -> removeOwnerOnly(struct.root(), part));
            }
        }
    }

    @Property(seed = "6")
    void anUpdateWithEveryNameLeadsToThoseValues(@ForAll long seed) {
        RandomSchemas random = ofEitherFormat(seed);
        Table table = Table.of(RandomSchemas.schema(0, random.group(10)));
        byte[] to = random.payload(table);
        ObjectNode changes = table.decode(to);
        table.propertyNames().stream().filter(name -> !changes.has(name)).forEach(changes::putNull);
        assertThat(table.update(random.payload(table), changes)).isEqualTo(to);
    }

    @Property(seed = "7")
    void generatedCodeReadsAsTheInterpreterDoes(@ForAll long seed) {
        RandomSchemas random = ofEitherFormat(seed);
        Table slow = table(random, seed);
        Table fast = specialised(slow);
        Random damage = new Random(seed);
        for (int i = 0; i < 30; i++) {
            byte[] bytes = Mutations.of(random.payload(slow), damage);
            assertThat(outcome(() -> fast.newState().read(bytes).toBytes()))
                    .isEqualTo(outcome(() -> slow.newState().read(bytes).toBytes()));
            assertThat(PayloadFuzzer.generatedCodeAccepts(fast, bytes))
                    .isEqualTo(PayloadFuzzer.acceptsWhole(slow, bytes));
        }
    }

    @Property(seed = "8")
    void bothWritersTakeExactlyTheVariantsOfTheSchema(@ForAll long seed) {
        Group root = new RandomSchemas(seed).group(5);
        Table slow = Table.of(RandomSchemas.schema(0, root));
        Table fast = specialised(slow);
        Set<Set<dev.vwip.schema.Property>> variants = RandomSchemas.variants(root);
        for (int bits = 0; bits < 32; bits++) {
            int mask = bits * 2;
            var subset = root.allProperties().stream()
                    .filter(p -> (mask >> p.nid() & 1) == 1)
                    .toList();
            String written = outcome(() -> new RandomSchemas(seed).payload(slow, subset));
            assertThat(outcome(() -> new RandomSchemas(seed).payload(fast, subset)))
                    .isEqualTo(written);
            assertThat(written.startsWith("0x")).isEqualTo(variants.contains(Set.copyOf(subset)));
        }
    }

    static Table specialised(Table table) {
        Table copy = Table.of(table.schema());
        copy.newState().values.layout.specialise();
        assertThat(copy.newState().values.layout.codec()).isNotNull();
        return copy;
    }

    private static String outcome(Supplier<byte[]> action) {
        try {
            return "0x" + HexFormat.of().formatHex(action.get());
        } catch (BadInputException e) {
            return e.getMessage();
        }
    }
}
