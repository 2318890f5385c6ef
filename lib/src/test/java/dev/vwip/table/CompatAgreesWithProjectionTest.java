package dev.vwip.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import dev.vwip.schema.Sketch;
import dev.vwip.schema.Type;
import dev.vwip.schema.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A verdict says "break" exactly where some payload of one version cannot be projected onto the other. */
class CompatAgreesWithProjectionTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onRandomEdits(boolean format2) {
        Map<List<Boolean>, Integer> seen = new HashMap<>();
        for (int seed = 0; seed < 1500; seed++) {
            RandomSchemas random = new RandomSchemas(seed * 104_729L, format2);
            Group before = random.group(1 + seed % (format2 ? 4 : 7));
            seen.merge(compare(before, new Editor(random, seed).edit(before), "seed " + seed), 1, Integer::sum);
        }
        assertThat(seen.values()).hasSize(4).allMatch(count -> count > 50);
    }

    @Test
    void onEveryPairOfTypes() {
        List<String> types = new ArrayList<>(List.of(
                "range{min='0' max='255' step='1'}",
                "range{min='0' max='255' bits='3'}",
                "range{min='-128' max='254.9' step='0.1'}",
                "range{min='-3e9' max='5e9' bits='32'}",
                "vec2",
                "vec3",
                "vec3{min='0' max='1' bits='8'}",
                "vec3{min='0' max='2' bits='8'}",
                "quat",
                "quat{bits='9'}",
                "quat{bits='10'}",
                "enum{values='a b'}",
                "enum{values='a b c'}",
                "enum{values='b c' fallback='c'}",
                "string{max-length='2'}",
                "string{max-length='3'}",
                "bytes{max-length='8'}",
                "list{of='int8'}",
                "list{of='int16' max-length='2'}",
                "list{of='string'}",
                "map{of='int8' max-length='2'}",
                "map{of='int16'}",
                "map{of='bytes'}"));
        Arrays.stream(Type.Plain.values()).forEach(plain -> types.add(plain.toString()));
        List<Group> roots =
                types.stream().map(type -> Sketch.schema("1:a:" + type).root()).toList();
        for (Group before : roots) {
            roots.forEach(after -> compare(
                    before,
                    after,
                    before.properties().get(0).fullType() + " to "
                            + after.properties().get(0).fullType()));
        }
    }

    /** Returns whether old readers break, and whether new ones do. */
    private static List<Boolean> compare(Group before, Group after, String what) {
        Table old = Table.of(RandomSchemas.schema(0, before));
        Table current = Table.of(RandomSchemas.schema(1, after));
        Verdict verdict = Verdict.of(List.of(old.schema()), current.schema()).get(0);
        List<Boolean> real = List.of(!readsAll(old, current), !readsAll(current, old));
        assertThat(List.of(verdict.breaksOldReaders(), verdict.breaksNewReaders()))
                .as("%s: %s", what, verdict.changes())
                .isEqualTo(real);
        return real;
    }

    private static boolean readsAll(Table reader, Table sender) {
        for (byte[] payload : ExtremePayloads.of(sender)) {
            byte[] projected;
            try {
                projected = reader.project(sender, payload);
            } catch (BadInputException e) {
                return false;
            }
            JsonNode sent = sender.decode(payload);
            JsonNode received = reader.decode(projected);
            for (Property ours : reader.schema().root().allProperties()) {
                if (sent.has(ours.name())
                        && ours.sameType(sender.field(ours.nid()).property())
                        && !ours.isOwnerOnly()) {
                    assertThat(received.get(ours.name())).isEqualTo(sent.get(ours.name()));
                }
            }
        }
        return true;
    }

    /** Adds, drops, retypes and regroups, here and there. */
    private static final class Editor {
        private final RandomSchemas schemas;
        private final Random random;
        private int nextNid = 100;

        Editor(RandomSchemas schemas, int seed) {
            this.schemas = schemas;
            this.random = new Random(seed * 7919L);
        }

        Group edit(Group group) {
            if (rarely()) {
                return schemas.group(group.allProperties());
            }
            List<Property> properties = new ArrayList<>(group.properties());
            List<Choice> choices =
                    new ArrayList<>(group.choices().stream().map(this::edit).toList());
            editProperties(properties);
            if (rarely()) {
                choices.add(new Choice(true, List.of(fresh())));
            }
            return properties.isEmpty() && choices.isEmpty() ? fresh() : new Group(properties, choices);
        }

        private Property edit(Property property) {
            if (property.type().innermost() instanceof Type.Struct struct) {
                Type edited = schemas.struct(edit(struct.root()));
                Type type = property.type() instanceof Type.ListOf
                        ? new Type.ListOf(edited)
                        : property.type() instanceof Type.MapOf ? new Type.MapOf(edited) : edited;
                return property.withDefaultHex("").withType(type);
            }
            return random.nextInt(5) == 0 ? schemas.withOptions(property) : property;
        }

        private void editProperties(List<Property> properties) {
            properties.replaceAll(this::edit);
            if (!properties.isEmpty() && rarely()) {
                Property gone = properties.remove(0);
                if (rarely()) {
                    properties.add(schemas.property(gone.nid()));
                }
            }
            if (rarely()) {
                properties.add(schemas.property(nextNid++));
            }
        }

        private Choice edit(Choice choice) {
            List<Group> arms =
                    new ArrayList<>(choice.arms().stream().map(this::edit).toList());
            if (rarely()) {
                arms.add(fresh());
            }
            if (arms.size() > 1 && rarely()) {
                arms.remove(0);
            }
            return new Choice(choice.optional() != rarely(), arms);
        }

        private Group fresh() {
            return new Group(List.of(schemas.property(nextNid++)), List.of());
        }

        private boolean rarely() {
            return random.nextInt(9) == 0;
        }
    }
}
