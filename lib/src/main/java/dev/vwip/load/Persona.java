package dev.vwip.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.table.Table;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who a group's participants are. In each text but those of {@code variables} and {@code rows}, {@code $name} stands for a
 * variable of the participant.
 *
 * @param schema of their avatars
 * @param values the avatars' properties. Each is a text as the shell's {@code --set} takes it, or an object or array of such
 * @param variables those that all of them have
 * @param rows more variables: each participant takes the next row, and after the last comes the first again
 * @param identifier what they join as; empty for the run's prefix and their number
 * @param secret empty for the run's
 * @param avatarName empty for the group's name and their number
 */
public record Persona(
        @Nullable Table schema,
        Map<String, JsonNode> values,
        Map<String, String> variables,
        List<Map<String, String>> rows,
        String identifier,
        String secret,
        String avatarName) {
    /** Numbered participants with bare avatars. */
    public static final Persona NONE = new Persona(null, Map.of(), Map.of(), List.of(), "", "", "");

    public Persona {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
        variables = Map.copyOf(variables);
        rows = List.copyOf(rows);
        if (schema == null && !values.isEmpty()) {
            throw new IllegalArgumentException("'set' needs a 'schema'");
        }
    }

    /** It leaves out what may hold a password. */
    @Override
    public String toString() {
        return "Persona[schema=" + schema + ", values=" + values + ", " + rows.size() + " rows]";
    }
}
