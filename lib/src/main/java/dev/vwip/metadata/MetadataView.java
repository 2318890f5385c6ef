package dev.vwip.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;

/** The one JSON view of an entity, the same in a bubble and in its participants. */
public final class MetadataView {
    /** The components that the built-in systems derive. They are never stored or sent. */
    static final Set<String> BUILT_IN = Set.of("position", "username", "direction");

    private MetadataView() {}

    /**
     * Returns {@code position}, for an avatar {@code username} and {@code direction}, then the stored components, then
     * the schema's properties. Where a name occurs twice, the earlier of these holds.
     */
    public static ObjectNode of(Entity entity) {
        ObjectNode view = JsonNodeFactory.instance.objectNode();
        putVector(view, "position", entity.position());
        entity.username().ifPresent(username -> {
            view.put("username", username);
            putVector(view, "direction", direction(entity.orientation()));
        });
        view.setAll(entity.metadata().toJson());
        for (Map.Entry<String, JsonNode> property : entity.state().properties()) {
            view.putIfAbsent(property.getKey(), property.getValue().deepCopy());
        }
        return view;
    }

    /** Turns forward, which is -Z, by a quaternion of any length. Peers that never turn send one of length zero. */
    private static float[] direction(float[] quaternion) {
        double x = quaternion[0];
        double y = quaternion[1];
        double z = quaternion[2];
        double w = quaternion[3];
        double norm = x * x + y * y + z * z + w * w;
        double scale = norm > 0 ? 2 / norm : 0;
        return new float[] {
            rounded(-scale * (x * z + w * y)), rounded(scale * (w * x - y * z)), rounded(scale * (x * x + y * y) - 1)
        };
    }

    /** Drops the noise of single precision, so that a right angle gives 0 and 1. */
    private static float rounded(double unit) {
        return (float) (Math.round(unit * 1e6) / 1e6);
    }

    private static void putVector(ObjectNode view, String name, float[] vector) {
        view.putArray(name).add(vector[0]).add(vector[1]).add(vector[2]);
    }
}
