package dev.vwip.capture.gpb;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Chooses how to show a GPB payload, which does not say what message it is. */
public final class GpbReader {
    public static final String DIALECT = "GPB";
    public static final GpbReader BY_NUMBER = new GpbReader(null, Map.of());

    private final @Nullable DescriptorSet set;
    private final Map<String, String> types = new LinkedHashMap<>();

    /** The type is the message's full name, or empty where the fields are by number */
    public record Shown(String type, JsonNode fields) {}

    /** The types map an object's type name, or the name of an action or an interaction, to a message; "" is the rest. */
    public GpbReader(@Nullable DescriptorSet set, Map<String, String> types) {
        this.set = set;
        if (set != null) {
            types.forEach((subject, message) -> this.types.put(subject, set.fullName(message)));
        }
    }

    /**
     * By name as the message that was given for the subject, or else as the only one that fits; otherwise by number.
     * Null if the bytes are no message.
     */
    public @Nullable Shown read(String subject, ByteBuffer bytes, Consumer<String> doubts) {
        JsonNode numbered = GpbNumbers.read(bytes);
        if (numbered == null) {
            return null;
        }
        if (set == null || numbered.isEmpty()) {
            return new Shown("", numbered);
        }
        String given = types.getOrDefault(subject, types.get(""));
        List<Shown> fitting = new ArrayList<>();
        for (String type : given == null ? set.messages.keySet() : List.of(given)) {
            GpbNames names = new GpbNames(set);
            JsonNode fields = names.message(type, bytes, 0);
            if (fields != null && (given != null || names.isExact())) {
                fitting.add(new Shown(type, fields));
            }
        }
        if (fitting.size() == 1) {
            return fitting.get(0);
        }
        List<String> names = fitting.stream().map(Shown::type).limit(5).toList();
        doubts.accept(
                "GPB stays by number, since it fits " + (names.isEmpty() ? "no message" : String.join(" and ", names))
                        + "; --gpb-type " + (subject.isEmpty() ? "" : subject + "=") + "MESSAGE says which it is");
        return new Shown("", numbered);
    }
}
