package dev.vwip.generate;

import static dev.vwip.generate.ValueDump.hex;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.generate.outline.Outliner;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.table.ExtremePayloads;
import dev.vwip.table.RandomSchemas;
import dev.vwip.table.Table;
import dev.vwip.table.TableFuzzer;
import dev.vwip.table.payload.BitWriter;
import dev.vwip.testkit.Mutations;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded schemas, requests about them, and the library's answer to each. A request is a line of words, with bytes in hex. An id
 * is {@code stem:Type}, and an answer is {@code refused} or as follows.
 *
 * <pre>
 * table ID VWT                  the fingerprint; the table now has that id
 * apply ID PAYLOAD DELTA        the payload after the delta
 * project ID SENDER PAYLOAD     the payload in ID's version
 * decode ID PAYLOAD             the generated type's values, as {@link ValueDump} shows them
 * decodeFrom ID SENDER PAYLOAD  the same, for a payload of another version
 * recode ID PAYLOAD             the payload, decoded to the generated type and encoded again
 * defaults ID                   the payload of the generated type with nothing set
 * </pre>
 */
final class ConformanceCases {
    static final String REFUSED = "refused";

    /** Files whose types hide what the generated code uses, or start with a digit. */
    private static final List<String> STEMS = List.of(
            "table",
            "string",
            "map",
            "list",
            "omit",
            "uint8-array",
            "guid",
            "integer",
            "scale",
            "deprecated",
            "state",
            "3d");

    private static final List<String> JSON = List.of(
            "",
            " ",
            "null",
            " null ",
            "[null]",
            " 1 ",
            "01",
            "-",
            "-0",
            "1.",
            ".5",
            "+1",
            "1e308",
            "1e309",
            "-1E+309",
            "1e-999",
            "1.0e99999999999",
            "NaN",
            "tru",
            "1 2",
            "[1,]",
            "[",
            "]",
            "{}",
            "{\"a\":1,\"a\":2}",
            "{\"a\":1,\"\\u0061\":2}",
            "{\"a\":{\"a\":1},\"b\":\"a\"}",
            "{\"a\" :1,}",
            "{a:1}",
            "'a'",
            "\"\\ud83d\"",
            "\"\\ud83d\\ude00\"",
            "{\"\\udc00\":1}",
            "\"\\x\"",
            "\"\t\"",
            "\"\\/\\b\"",
            "\"\u2028\"",
            "\ufeff1",
            "\u00a01",
            "1\0",
            "//\n1",
            "[".repeat(64) + "]".repeat(64),
            "[".repeat(65) + "]".repeat(65),
            "9".repeat(1000),
            "9".repeat(1001),
            "0." + "1".repeat(999),
            "0." + "1".repeat(1001),
            '"' + "\\n".repeat(30_000) + '"');

    private static final List<String> UTF8 = List.of(
            "00",
            "20",
            "7f",
            "c280",
            "efbbbf61",
            "efbfbd",
            "efbfbf",
            "f48fbfbf",
            "80",
            "c080",
            "c2",
            "e09fbf",
            "eda080",
            "f4908080",
            "ff");

    /** What a driver is asked, and what it must answer. */
    record Exchange(String request, String answer) {}

    private record Named(String id, Table table) {}

    final Map<Path, Table> schemas = new HashMap<>();
    final List<Exchange> exchanges = new ArrayList<>();

    private final Random random;
    private final RandomSchemas values;

    ConformanceCases(long seed) throws IOException {
        random = new Random(seed);
        values = new RandomSchemas(seed, true);
        Table awkward = Table.parse("awkward-names.xml", Toolchains.resource("awkward-names.xml"));
        exercise(generated("awkward-names", awkward));
        STEMS.forEach(stem -> exercise(generated(stem, awkward), 1));
        for (String stem : List.of("every-type", "format-2")) {
            exercise(generated(stem, Table.load(TestFiles.testdata("frozen/schema/" + stem + ".xml"))));
        }
        exercise(generated("empty", table(List.of())), 1);
        for (int i = 0; i < 40; i++) {
            versions("s" + i, new RandomSchemas(random.nextLong(), i % 4 > 0));
        }
        defaults();
        ranges();
        conversions();
        lengthsAndTexts();
    }

    private void ask(Supplier<String> library, Object... words) {
        String answer;
        try {
            answer = library.get();
        } catch (BadInputException e) {
            answer = REFUSED;
        }
        Stream<String> request = Stream.of(words).map(word -> word instanceof byte[] bytes ? hex(bytes) : "" + word);
        exchanges.add(new Exchange(String.join(" ", request.toList()), answer));
    }

    private static Table table(List<Property> properties) {
        return Table.of(RandomSchemas.schema(0, new Group(properties, List.of())));
    }

    private static Table table(Type... types) {
        return table(IntStream.range(0, types.length)
                .mapToObj(i -> new Property(i + 1, "p" + i, "", types[i], ""))
                .toList());
    }

    private Named loaded(String id, Table table) {
        ask(table.fingerprint()::toString, "table", id, table.toBytes());
        return new Named(id, table);
    }

    private Named generated(String stem, Table table) {
        schemas.put(Path.of(stem + ".xml"), table);
        return loaded(stem + ":" + Outliner.entityName(stem), table);
    }

    private void decode(Named schema, byte[] payload) {
        ask(() -> ValueDump.of(schema.table, payload), "decode", schema.id, payload);
    }

    /** A NaN need not keep its bits, and a rounded rotation need not keep its codes. */
    private void roundTrip(Named schema, byte[] payload) {
        decode(schema, payload);
        boolean rounds = schema.table.schema().root().allProperties().stream().anyMatch(each -> isRounded(each.type()));
        Supplier<String> same = () -> {
            schema.table.check(payload);
            return hex(rounds ? schema.table.encode(schema.table.decode(payload)) : payload);
        };
        if (!exchanges.get(exchanges.size() - 1).answer().contains("NaN")) {
            ask(same, "recode", schema.id, payload);
        }
    }

    private static boolean isRounded(Type type) {
        return type instanceof Type.Quat quat && quat.bits() < Float.SIZE;
    }

    private void apply(Named schema, byte[] payload, byte[] delta) {
        ask(() -> hex(schema.table.apply(payload, delta)), "apply", schema.id, payload, delta);
    }

    private void project(Named reader, Named sender, byte[] payload) {
        ask(() -> hex(reader.table.project(sender.table, payload)), "project", reader.id, sender.id, payload);
    }

    private void exercise(Named schema) {
        exercise(schema, 8);
    }

    private void exercise(Named schema, int rounds) {
        Table table = schema.table;
        for (int round = 0; round < rounds; round++) {
            byte[] payload = values.payload(table);
            byte[] redacted = table.redact(payload);
            roundTrip(schema, payload);
            roundTrip(schema, redacted);
            for (int i = 0; i < 8; i++) {
                byte[] broken = Mutations.of(i % 4 == 0 ? redacted : payload, random, 1);
                decode(schema, broken);
                byte[] changed = accepts(table, broken) && i % 4 > 0 && !table.isRedacted(broken)
                        ? broken
                        : values.payload(table);
                byte[] delta = table.delta(payload, changed);
                apply(schema, i % 4 == 0 ? redacted : i % 4 == 1 ? values.payload(table) : payload, delta);
                apply(schema, payload, Mutations.of(delta, random, 1));
                byte[] mutant = Mutations.of(table.toBytes(), random, 1);
                byte[] vwt = i > 0 ? TableFuzzer.sealed(mutant) : mutant;
                ask(() -> Table.fromBytes(vwt).fingerprint().toString(), "table", "mutant", vwt);
            }
        }
    }

    private static boolean accepts(Table table, byte[] payload) {
        try {
            table.check(payload);
            return true;
        } catch (BadInputException e) {
            return false;
        }
    }

    /** A random schema, and another version of it, which each read the other's payloads. */
    private void versions(String stem, RandomSchemas source) {
        Group root = source.group(1 + random.nextInt(12));
        Group shown = random.nextInt(5) == 0 ? RandomSchemas.sharingNames(root, "n") : root;
        Named first = generated(stem, Table.of(RandomSchemas.schema(0, shown)));
        Named second = loaded(stem + "-next", Table.of(RandomSchemas.schema(1, evolve(shown, source))));
        exercise(first);
        for (int i = 0; i < 8; i++) {
            byte[] old = values.payload(first.table);
            byte[] next = i % 2 == 0 ? values.payload(second.table) : second.table.redact(values.payload(second.table));
            project(second, first, i % 2 == 0 ? old : first.table.redact(old));
            project(first, second, next);
            ask(
                    () -> ValueDump.of(first.table, first.table.project(second.table, next)),
                    "decodeFrom",
                    first.id,
                    second.id,
                    next);
        }
    }

    private Group evolve(Group group, RandomSchemas source) {
        List<Property> properties = new ArrayList<>();
        for (Property property : group.properties()) {
            if (property.type().innermost() instanceof Type.Struct struct) {
                Type next = new Type.Struct(struct.name(), evolve(struct.root(), source));
                Type whole = property.type() instanceof Type.ListOf
                        ? new Type.ListOf(next)
                        : property.type() instanceof Type.MapOf ? new Type.MapOf(next) : next;
                properties.add(property.withDefaultHex("").withType(whole));
            } else if (properties.isEmpty() || random.nextInt(8) > 0) {
                properties.add(random.nextInt(4) == 0 ? source.withOptions(property) : property);
            }
        }
        return new Group(
                properties,
                group.choices().stream()
                        .map(choice -> new Group.Choice(
                                choice.optional() || random.nextInt(4) == 0,
                                choice.arms().stream()
                                        .map(arm -> evolve(arm, source))
                                        .toList()))
                        .toList());
    }

    private List<Type> types() {
        List<Type> types = new ArrayList<>(List.of(Type.Plain.values()));
        Type.Range tenths = new Type.Range(-0.3, 0.7, 10);
        Type.Range wide = new Type.Range(-128, 65_535, Type.Range.MAX_STEPS);
        types.addAll(List.of(tenths, wide, new Type.Quat(32), new Type.Quat(4), new Type.Quat(20)));
        types.addAll(List.of(
                new Type.Vector(3, Type.Plain.FLOAT32),
                new Type.Vector(3, tenths),
                new Type.Vector(3, wide),
                new Type.Vector(2, wide)));
        types.addAll(
                List.of(new Type.Enumeration(List.of("a", "b", "c")), new Type.Enumeration(List.of("b", "z"), "z")));
        types.addAll(
                List.of(new Type.ListOf(Type.Plain.INT8), new Type.ListOf(Type.Plain.UINT64), new Type.ListOf(tenths)));
        types.addAll(List.of(new Type.MapOf(Type.Plain.INT8), new Type.MapOf(Type.Plain.FLOAT64)));
        return types;
    }

    private void defaults() {
        List<Property> properties = new ArrayList<>();
        for (Type type : types()) {
            Table alone = table(type);
            Property property = new Property(properties.size() + 1, "p" + properties.size(), "", type, "");
            // The payload of one property is its lone value.
            properties.add(property.withDefaultHex(hex(values.payload(alone))));
        }
        properties.removeIf(property -> isRounded(property.type()));
        Named schema = generated("defaults", table(properties));
        ask(() -> hex(schema.table.newState().toBytes()), "defaults", schema.id);
    }

    /** Bounds of few digits and of many, large and small, since a value is computed from their decimals. */
    private void ranges() {
        Type[] ranges = new Type[200];
        for (int i = 0; i < ranges.length; i++) {
            double unit = Math.pow(10, random.nextInt(-4, 11));
            double min = i % 2 == 0 ? random.nextGaussian() * unit : random.nextInt(-999, 999) / 100.0;
            double max = i % 2 == 0 ? min + random.nextDouble(1, 9) * unit : random.nextInt(1000, 99_999) / 100.0;
            ranges[i] = new Type.Range(min, max, 1 + (random.nextLong() >>> (33 + random.nextInt(31))));
        }
        exercise(generated("ranges", table(ranges)), 2);
    }

    /** Each type at the ends of its values, and read as every other. */
    private void conversions() {
        List<Named> all = new ArrayList<>();
        types().forEach(type -> all.add(generated("t" + all.size(), table(type))));
        for (Named sender : all) {
            List<byte[]> payloads = new ArrayList<>(ExtremePayloads.of(sender.table));
            payloads.add(values.payload(sender.table));
            for (int code = 0; code < 256 && payloads.get(0).length == 1; code++) {
                decode(sender, new byte[] {(byte) code});
            }
            for (byte[] payload : payloads) {
                roundTrip(sender, payload);
                if (!ValueDump.of(sender.table, payload).contains("NaN")) {
                    all.forEach(reader -> project(reader, sender, payload));
                }
            }
        }
    }

    private void lengthsAndTexts() {
        Named string = generated("text", table(Type.Plain.STRING));
        Named uri = generated("uri", table(Type.Plain.MESH));
        Named json = generated("json", table(Type.Plain.JSON));
        Named strings = generated("texts", table(new Type.ListOf(Type.Plain.STRING)));
        for (int length : List.of(
                0, 1, 125, 126, 127, 128, 129, 16_380, 16_381, 16_383, 16_384, 65_529, 65_530, 65_533, 65_534)) {
            for (String unit : List.of("a", "😀")) {
                int count = length / unit.getBytes(UTF_8).length;
                byte[] text =
                        lone((unit.repeat(count) + "b".repeat(length % unit.getBytes(UTF_8).length)).getBytes(UTF_8));
                roundTrip(string, text);
                roundTrip(
                        strings,
                        lone(ByteBuffer.allocate(1 + text.length)
                                .put((byte) 1)
                                .put(text)
                                .array()));
            }
        }
        List.of("8000", "808000", "8100" + "61", "ffffffff07", "ffffffff0f", "8080808080")
                .forEach(digits -> {
                    decode(string, HexFormat.of().parseHex(digits));
                    decode(strings, lone(HexFormat.of().parseHex(digits)));
                });
        for (String digits : UTF8) {
            roundTrip(string, lone(HexFormat.of().parseHex(digits)));
            roundTrip(uri, lone(HexFormat.of().parseHex(digits)));
        }
        JSON.forEach(text -> roundTrip(json, lone(text.getBytes(UTF_8))));
    }

    private static byte[] lone(byte[] value) {
        BitWriter out = new BitWriter();
        out.blob(value, 0, value.length);
        return out.toBytes();
    }
}
