package dev.vwip.replay.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.capture.history.PoseTolerance;
import dev.vwip.io.text.Excerpt;
import dev.vwip.table.Table;
import dev.vwip.wire.Extras;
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

/** How a live object differs from a recorded one, field by field. */
final class StateDifference {

    private static final int LONGEST_VALUE = 60;

    private final List<String> lines = new ArrayList<>();

    List<String> lines() {
        return lines;
    }

    void pose(ObjectState recorded, ObjectState live, boolean rounded) {
        if (!rounded || !PoseTolerance.isNear(recorded.location(), live.location())) {
            field("location", recorded.location(), live.location());
        }
        if (!rounded || !PoseTolerance.isNear(recorded.orientation(), live.orientation())) {
            field("orientation", recorded.orientation(), live.orientation());
        }
    }

    void object(Snapshot recordedState, Snapshot liveState, LiveIds ids) {
        ObjectState recorded = recordedState.object();
        ObjectState live = liveState.object();
        field("type_id", recorded.typeId(), live.typeId());
        field("parent_id", ids.liveId(recorded.parentId()), live.parentId());
        field("name", recorded.name(), live.name());
        field("type_name", recorded.typeName(), live.typeName());
        field("owner_id", ids.liveId(recorded.ownerId()), live.ownerId());
        field("velocity", recorded.velocity(), live.velocity());
        field("acceleration", recorded.acceleration(), live.acceleration());
        field("angular_velocity", recorded.angularVelocity(), live.angularVelocity());
        field("angular_acceleration", recorded.angularAcceleration(), live.angularAcceleration());
        field("radius", recorded.radius(), live.radius());
        field("mass", recorded.mass(), live.mass());
        payload(recordedState, liveState);
    }

    void extras(Extras recorded, Extras live, LiveIds ids) {
        field("content_url", recorded.contentUrl(), live.contentUrl());
        field("awareness", recorded.awareness(), live.awareness());
        field("username", recorded.username().isEmpty() ? "" : ids.liveName(recorded.username()), live.username());
        field("metadata", recorded.metadata(), live.metadata());
    }

    private void payload(Snapshot recordedState, Snapshot liveState) {
        Payload recorded = recordedState.object().payload();
        Payload live = liveState.object().payload();
        Table table = recordedState.table();
        int before = lines.size();
        field("payload dialect", dialect(recorded), dialect(live));
        if (table != null && table.equals(liveState.table())) {
            properties(table.decode(recorded.data()), table.decode(live.data()));
        } else if (recorded.asText().isPresent()
                && live.asText().isPresent()
                && recorded.data().length < LONGEST_VALUE) {
            field("text", recorded.asText().get(), live.asText().get());
        }
        if (lines.size() == before && !recorded.equals(live)) {
            lines.add("payload differs from byte " + Arrays.mismatch(recorded.data(), live.data()) + ": recorded "
                    + recorded.data().length + " bytes, live " + live.data().length);
        }
    }

    private void properties(JsonNode recorded, JsonNode live) {
        Set<String> names = new LinkedHashSet<>();
        recorded.fieldNames().forEachRemaining(names::add);
        live.fieldNames().forEachRemaining(names::add);
        names.forEach(name -> field("state." + name, recorded.path(name), live.path(name)));
    }

    private void field(String name, Object recorded, Object live) {
        if (!recorded.equals(live)) {
            lines.add(name + ": recorded " + shown(recorded) + ", live " + shown(live));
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
