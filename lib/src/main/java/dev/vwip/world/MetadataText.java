package dev.vwip.world;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.metadata.Metadata;
import org.jspecify.annotations.Nullable;

/** Metadata as it travels: a JSON object, or the empty string for none. */
final class MetadataText {
    private static final class Lazy {
        static final ObjectMapper MAPPER = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    private static final String ONLY_PERSISTENT = "{\"" + Snapshot.PERSISTENT + "\":true}";

    private MetadataText() {}

    /** Most texts tell without being parsed. A backslash may hide the component's name. */
    static boolean isPersistent(String text) {
        return text.equals(ONLY_PERSISTENT)
                || ((text.contains(Snapshot.PERSISTENT) || text.indexOf('\\') >= 0)
                        && parse(text).path(Snapshot.PERSISTENT).booleanValue());
    }

    /** The components, with no changes pending. Throws {@link BadInputException} on text that is not metadata. */
    static Metadata read(String text) {
        Metadata metadata = new Metadata();
        if (!text.isEmpty()) {
            metadata.merge(parse(text));
            metadata.drainChanges();
        }
        return metadata;
    }

    static String merge(String text, String changes) {
        Metadata metadata = read(text);
        if (!changes.isEmpty()) {
            metadata.merge(parse(changes));
        }
        return metadata.isEmpty() ? "" : metadata.toJson().toString();
    }

    /** The changed keys, with null for a removal; or null if nothing changed. */
    static @Nullable String changes(String from, String to) {
        if (from.equals(to)) {
            return null;
        }
        Metadata metadata = read(from);
        ObjectNode wanted = read(to).toJson();
        metadata.toJson().fieldNames().forEachRemaining(name -> wanted.putIfAbsent(name, wanted.nullNode()));
        metadata.merge(wanted);
        return metadata.hasChanges() ? metadata.drainChanges().toString() : null;
    }

    private static JsonNode parse(String text) {
        // A change names the components that go as well as those that come.
        if (text.length() > 2 * Metadata.MAX_BYTES) {
            throw new BadInputException("an object's metadata takes at most " + Metadata.MAX_BYTES + " bytes");
        }
        try {
            return Lazy.MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            throw new BadInputException("metadata is not JSON: " + e.getOriginalMessage(), e);
        }
    }
}
