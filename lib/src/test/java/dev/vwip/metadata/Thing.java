package dev.vwip.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Optional;
import java.util.UUID;

/** An entity outside any world. */
record Thing(
        UUID id,
        String name,
        String typeName,
        float[] position,
        float[] orientation,
        Optional<String> username,
        JsonNode state,
        Metadata metadata,
        Components components)
        implements Entity {

    static Thing prop() {
        return of(Optional.empty(), new float[] {0, 0, 0, 1});
    }

    static Thing avatar(float... orientation) {
        return of(Optional.of("ada"), orientation);
    }

    private static Thing of(Optional<String> username, float[] orientation) {
        return new Thing(
                UUID.randomUUID(),
                "thing",
                "Thing",
                new float[] {1, 2, 3.5f},
                orientation,
                username,
                JsonNodeFactory.instance.objectNode(),
                new Metadata(),
                new Components());
    }
}
