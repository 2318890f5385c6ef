package dev.vwip.capture.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.io.text.Excerpt;
import dev.vwip.table.Table;
import dev.vwip.wire.Extras;
import dev.vwip.wire.Ids;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** How two states of an object differ, field by field. The left one's ids are first put into the right one's terms. */
public final class ObjectDifference {
    private static final int LONGEST_VALUE = 60;
    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** One field, such as {@code state.open}, with its two values as people read them. */
    public record FieldChange(String field, String left, String right) {
        /** One line, in which each value follows the word for its side. */
        public String describe(String leftWord, String rightWord) {
            return field + ": " + leftWord + " " + left + ", " + rightWord + " " + right;
        }
    }

    private final List<FieldChange> changes = new ArrayList<>();
    private final UnaryOperator<UUID> ids;

    public ObjectDifference(UnaryOperator<UUID> ids) {
        this.ids = ids;
    }

    public List<FieldChange> changes() {
        return changes;
    }

    /** {@code rounded} allows for what the extension's batches lose. */
    public ObjectDifference pose(ObjectState left, ObjectState right, boolean rounded) {
        if (!rounded || !PoseTolerance.isNear(left.location(), right.location())) {
            field("location", left.location(), right.location());
        }
        if (!rounded || !PoseTolerance.isNear(left.orientation(), right.orientation())) {
            field("orientation", left.orientation(), right.orientation());
        }
        return this;
    }

    /** All that 0.5 knows but the id, the index and the pose. */
    public ObjectDifference object(Snapshot leftState, Snapshot rightState) {
        ObjectState left = leftState.object();
        ObjectState right = rightState.object();
        field("type_id", left.typeId(), right.typeId());
        field("parent_id", ids.apply(left.parentId()), right.parentId());
        field("name", left.name(), right.name());
        field("type_name", left.typeName(), right.typeName());
        field("owner_id", ids.apply(left.ownerId()), right.ownerId());
        field("velocity", left.velocity(), right.velocity());
        field("acceleration", left.acceleration(), right.acceleration());
        field("angular_velocity", left.angularVelocity(), right.angularVelocity());
        field("angular_acceleration", left.angularAcceleration(), right.angularAcceleration());
        field("radius", left.radius(), right.radius());
        field("mass", left.mass(), right.mass());
        if (!left.payload().equals(right.payload())) {
            payload(leftState, rightState);
        }
        return this;
    }

    public ObjectDifference extras(Extras left, Extras right, UnaryOperator<String> usernames) {
        field("content_url", left.contentUrl(), right.contentUrl());
        field("awareness", left.awareness(), right.awareness());
        field("username", left.username().isEmpty() ? "" : usernames.apply(left.username()), right.username());
        if (!left.metadata().equals(right.metadata())) {
            properties("metadata.", components(left), components(right));
        }
        return this;
    }

    private static JsonNode components(Extras extras) {
        return new Snapshot(ObjectState.blank(Ids.NIL), extras, null).metadata().toJson();
    }

    private void payload(Snapshot leftState, Snapshot rightState) {
        Payload left = leftState.object().payload();
        Payload right = rightState.object().payload();
        Table table = leftState.table();
        field("payload dialect", dialect(left), dialect(right));
        if (table != null && rightState.table() != null) {
            properties("state.", leftState.state(), rightState.state());
        } else if (left.asText().isPresent()
                && right.asText().isPresent()
                && !left.asText().equals(right.asText())
                && left.data().length < LONGEST_VALUE) {
            field("text", left.asText().get(), right.asText().get());
        } else if (!Arrays.equals(left.data(), right.data())) {
            changes.add(new FieldChange(
                    "payload, from byte " + Arrays.mismatch(left.data(), right.data()),
                    left.data().length + " bytes",
                    right.data().length + " bytes"));
        }
    }

    private void properties(String prefix, JsonNode left, JsonNode right) {
        Set<String> names = new LinkedHashSet<>();
        left.fieldNames().forEachRemaining(names::add);
        right.fieldNames().forEachRemaining(names::add);
        for (String name : names) {
            JsonNode ours = left.path(name);
            String translated = ID.matcher(ours.toString())
                    .replaceAll(id -> ids.apply(UUID.fromString(id.group())).toString());
            if (!translated.equals(right.path(name).toString())) {
                field(prefix + name, ours, right.path(name));
            }
        }
    }

    private void field(String name, Object left, Object right) {
        if (!left.equals(right)) {
            changes.add(new FieldChange(name, shown(left), shown(right)));
        }
    }

    private static String dialect(Payload payload) {
        return payload.dialect() + " " + payload.major() + "." + payload.minor();
    }

    private static String shown(Object value) {
        if (value instanceof Vec3 v) {
            return Arrays.toString(new float[] {v.x(), v.y(), v.z()});
        } else if (value instanceof Quat q) {
            return Arrays.toString(new float[] {q.x(), q.y(), q.z(), q.w()});
        } else if (value instanceof JsonNode json && json.isMissingNode()) {
            return "absent";
        }
        String text = value instanceof String ? "\"" + value + "\"" : value.toString();
        return text.length() <= 4 * LONGEST_VALUE ? text : Excerpt.of(text, LONGEST_VALUE);
    }
}
