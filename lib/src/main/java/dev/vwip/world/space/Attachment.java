package dev.vwip.world.space;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.vwip.io.BadInputException;
import dev.vwip.wire.Pose;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.UUID;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * That an object moves with its parent, at an offset and a turn in the parent's own axes. Those seven numbers are a
 * metadata component of the object, so they go wherever it goes.
 */
public record Attachment(UUID parentId, Vec3 offset, Quat turn) {
    public static final String COMPONENT = "vwip:attached";

    /** Null for an object that is not attached. Throws {@link BadInputException} if the component is malformed. */
    public static @Nullable Attachment of(Snapshot object) {
        JsonNode json = component(object);
        if (json == null) {
            return null;
        }
        float[] n = new float[7];
        for (int i = 0; i < n.length; i++) {
            n[i] = json.path(i).floatValue();
            if (json.size() != n.length || !json.path(i).isNumber() || !Float.isFinite(n[i])) {
                throw new BadInputException("'" + COMPONENT + "' is seven numbers: an offset, then a quaternion");
            }
        }
        return new Attachment(object.object().parentId(), new Vec3(n[0], n[1], n[2]), new Quat(n[3], n[4], n[5], n[6]));
    }

    /** Whether an object has the component, in whatever form. */
    public static boolean isSetOn(Snapshot object) {
        return component(object) != null;
    }

    private static @Nullable JsonNode component(Snapshot object) {
        return object.extras().metadata().contains(COMPONENT)
                ? object.metadata().get(COMPONENT, JsonNode.class).orElse(null)
                : null;
    }

    /** The attachment that leaves an object at this pose. */
    public static Attachment keeping(Snapshot parent, Vec3 location, Quat orientation) {
        Quaterniond back = rotation(parent.object().orientation()).conjugate();
        Vector3d offset = back.transform(vector(location.minus(parent.location())));
        return new Attachment(parent.id(), vec3(offset), quat(back.mul(rotation(orientation))));
    }

    public ArrayNode toJson() {
        ArrayNode json = JsonNodeFactory.instance.arrayNode();
        json.add(offset.x()).add(offset.y()).add(offset.z());
        return json.add(turn.x()).add(turn.y()).add(turn.z()).add(turn.w());
    }

    /** The object's pose when its parent has this one. */
    public Pose on(Vec3 location, Quat orientation) {
        Quaterniond parent = rotation(orientation);
        return new Pose().set(location.plus(vec3(parent.transform(vector(offset)))), quat(parent.mul(rotation(turn))));
    }

    public Pose on(Pose parent) {
        return on(parent.location(), parent.orientation());
    }

    /** Peers that never turn send a quaternion of length zero. */
    private static Quaterniond rotation(Quat turn) {
        Quaterniond rotation = new Quaterniond(turn.x(), turn.y(), turn.z(), turn.w());
        return rotation.lengthSquared() == 0 ? rotation.identity() : rotation.normalize();
    }

    private static Vector3d vector(Vec3 v) {
        return new Vector3d(v.x(), v.y(), v.z());
    }

    private static Vec3 vec3(Vector3d v) {
        return new Vec3((float) v.x, (float) v.y, (float) v.z);
    }

    private static Quat quat(Quaterniond q) {
        return new Quat((float) q.x, (float) q.y, (float) q.z, (float) q.w);
    }
}
