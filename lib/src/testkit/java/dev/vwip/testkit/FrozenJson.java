package dev.vwip.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares today's JSON with a frozen sample. A later release may add keys, and may reword text for people. */
public final class FrozenJson {
    private static final Set<String> FOR_PEOPLE = Set.of("warnings", "error", "reason");

    private FrozenJson() {}

    public static void assertHasAllOf(JsonNode today, JsonNode frozen) {
        assertThat(differences("", today, frozen)).isEmpty();
    }

    public static boolean hasAllOf(JsonNode today, JsonNode frozen) {
        return differences("", today, frozen).findAny().isEmpty();
    }

    private static Stream<String> differences(String path, JsonNode today, JsonNode frozen) {
        if (frozen.isObject() && today.isObject()) {
            return frozen.propertyStream()
                    .filter(field -> !(FOR_PEOPLE.contains(field.getKey()) && today.has(field.getKey())))
                    .flatMap(field ->
                            differences(path + "/" + field.getKey(), today.path(field.getKey()), field.getValue()));
        } else if (frozen.isArray() && today.isArray() && frozen.size() == today.size()) {
            return IntStream.range(0, frozen.size())
                    .boxed()
                    .flatMap(i -> differences(path + "/" + i, today.get(i), frozen.get(i)));
        }
        return frozen.equals(today) ? Stream.empty() : Stream.of(path + " was " + frozen + ", and is " + today);
    }
}
