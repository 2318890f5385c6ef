package dev.vwip.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.io.BadInputException;
import dev.vwip.schema.Group;
import dev.vwip.schema.Group.Choice;
import dev.vwip.schema.Property;
import dev.vwip.schema.Verdict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A verdict says "break" exactly where some payload of one version cannot be projected onto the other. */
class CompatAgreesWithProjectionTest {
    @Test
    void onRandomEdits() {
        Map<List<Boolean>, Integer> seen = new HashMap<>();
        for (int seed = 0; seed < 1500; seed++) {
            RandomSchemas random = new RandomSchemas(seed);
            Group before = random.group(1 + seed % 7);
            Table old = Table.of(RandomSchemas.schema(0, before));
            Table current = Table.of(RandomSchemas.schema(1, new Editor(random, seed).edit(before)));
            Verdict verdict =
                    Verdict.of(List.of(old.schema()), current.schema()).get(0);
            List<Boolean> real = List.of(!readsAll(old, current, random), !readsAll(current, old, random));
            assertThat(List.of(verdict.breaksOldReaders(), verdict.breaksNewReaders()))
                    .as("seed %d", seed)
                    .isEqualTo(real);
            seen.merge(real, 1, Integer::sum);
        }
        assertThat(seen.values()).hasSize(4).allMatch(count -> count > 50);
    }

    private static boolean readsAll(Table reader, Table sender, RandomSchemas random) {
        for (Set<Property> variant : RandomSchemas.variants(sender.schema().root())) {
            byte[] payload = random.payload(sender, variant);
            byte[] projected;
            try {
                projected = reader.project(sender, payload);
            } catch (BadInputException e) {
                return false;
            }
            assertThat(reader.decode(projected))
                    .isEqualTo(sender.decode(payload).retain(reader.propertyNames()));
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

        private void editProperties(List<Property> properties) {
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
