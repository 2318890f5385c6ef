package dev.vwip.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.UUID;

/** An object of a world, as metadata systems and {@link MetadataView} see it. */
public interface Entity {
    /** The object's id. */
    UUID id();

    /** The object's name. */
    String name();

    /** The name of the object's type. */
    String typeName();

    /** Where it is: x, y, z in metres, with Y up. Do not change the array. */
    float[] position();

    /** How it is turned: the quaternion x, y, z, w. Do not change the array. */
    float[] orientation();

    /** The name that its participant joined with, if it is a participant's avatar. */
    Optional<String> username();

    /** Its schema's properties by name; an empty object if it has no schema. */
    JsonNode state();

    /** The components that observers receive. */
    Metadata metadata();

    /** The components that stay in this process. */
    Components components();
}
