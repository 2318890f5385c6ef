package dev.vwip.capture.inspect;

import static dev.vwip.io.text.Plural.counted;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.capture.history.ObjectDifference;
import dev.vwip.capture.history.ObjectDifference.FieldChange;
import dev.vwip.wire.MessageType;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How two recordings differ in meaning. */
public final class CaptureComparison {
    /** How many of these a bubble sends depends on its ticks, and on who happens to come or go first. */
    private static final Set<MessageType> TIMING_DEPENDENT = EnumSet.of(
            MessageType.MOVEMENT_EVENT,
            MessageType.TELEMETRY_EVENT,
            MessageType.PERCEPTION_EVENT,
            MessageType.ENTITY_PERCEPTION_EVENT,
            MessageType.INJECTION_EVENT,
            MessageType.MODIFICATION_EVENT,
            MessageType.EJECTION_EVENT,
            MessageType.DISAPPEARANCE_EVENT,
            MessageType.LEAVE_RESPONSE);

    /** Counts of such types are alike within this share of the greater, or within this many. */
    private static final double SHARE = 0.25;

    private static final int FEW = 10;

    /** The three things that are compared. */
    public enum Aspect {
        REQUEST,
        VIEW,
        TRAFFIC
    }

    /** One difference. Its change has the old recording's value on the left. */
    public record Finding(Aspect aspect, String subject, FieldChange change) {}

    private final List<Finding> findings = new ArrayList<>();
    private final Map<UUID, UUID> newIds = new HashMap<>();
    private long requests;
    private long views;
    private long types;

    public CaptureComparison(CaptureOutcome old, CaptureOutcome next) {
        Map<String, UUID> byLabel = new HashMap<>();
        next.labels.forEach((id, label) -> byLabel.put(label, id));
        old.labels.forEach((id, label) -> newIds.put(id, byLabel.getOrDefault(label, id)));
        for (String request : union(old.requests, next.requests)) {
            request(request, old.requests.get(request), next.requests.get(request));
        }
        for (String viewer : union(old.views, next.views)) {
            view(viewer, old.views.get(viewer), next.views.get(viewer));
        }
        for (MessageType type : MessageType.values()) {
            traffic(type, "to the bubble", old.toBubbles[type.code()], next.toBubbles[type.code()]);
            traffic(type, "from the bubble", old.fromBubbles[type.code()], next.fromBubbles[type.code()]);
        }
    }

    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    /** The lines may hold control characters. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        findings.forEach(found -> lines.add(found.subject + ": " + found.change.describe("old", "new")));
        lines.add((findings.isEmpty() ? "no difference" : counted(findings.size(), "difference")) + " in "
                + counted(requests, "kind") + " of request, " + counted(views, "object view") + " and "
                + counted(types, "count") + " of messages");
        return lines;
    }

    public ObjectNode json() {
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("same", findings.isEmpty());
        json.putObject("compared").put("requests", requests).put("views", views).put("traffic", types);
        ArrayNode list = json.putArray("differences");
        findings.forEach(found -> list.addObject()
                .put("kind", found.aspect.name().toLowerCase(Locale.ROOT))
                .put("subject", found.subject)
                .put("field", found.change.field())
                .put("old", found.change.left())
                .put("new", found.change.right()));
        return json;
    }

    private void request(String subject, CaptureOutcome.@Nullable Results old, CaptureOutcome.@Nullable Results next) {
        requests++;
        String before = old == null ? "not sent" : old.describe();
        String after = next == null ? "not sent" : next.describe();
        if (!before.equals(after)) {
            add(Aspect.REQUEST, subject, "result", before, after);
        } else if (old != null && next != null && old.order != next.order) {
            add(Aspect.REQUEST, subject, "result", before, "the same in another order");
        }
    }

    private void view(String viewer, @Nullable Map<String, Snapshot> old, @Nullable Map<String, Snapshot> next) {
        if (old == null || next == null) {
            add(Aspect.VIEW, viewer, "there at the end", yesOrNo(old), yesOrNo(next));
            return;
        }
        for (String object : union(old, next)) {
            views++;
            Snapshot before = old.get(object);
            Snapshot after = next.get(object);
            String subject = viewer + " sees " + object;
            if (before == null || after == null) {
                add(Aspect.VIEW, subject, "in view", yesOrNo(before), yesOrNo(after));
            } else {
                new ObjectDifference(id -> newIds.getOrDefault(id, id))
                        .object(before, after)
                        .pose(before.object(), after.object(), true)
                        .extras(before.extras(), after.extras(), name -> name)
                        .changes()
                        .forEach(change -> findings.add(new Finding(Aspect.VIEW, subject, change)));
            }
        }
    }

    private void traffic(MessageType type, String direction, long old, long next) {
        types += old + next > 0 ? 1 : 0;
        double allowed = TIMING_DEPENDENT.contains(type) ? Math.max(FEW, SHARE * Math.max(old, next)) : 0;
        if (Math.abs(old - next) > allowed) {
            add(Aspect.TRAFFIC, type + " " + direction, "count", Long.toString(old), Long.toString(next));
        }
    }

    private void add(Aspect aspect, String subject, String field, String old, String next) {
        findings.add(new Finding(aspect, subject, new FieldChange(field, old, next)));
    }

    private static String yesOrNo(@Nullable Object present) {
        return present == null ? "no" : "yes";
    }

    private static Set<String> union(Map<String, ?> old, Map<String, ?> next) {
        Set<String> keys = new LinkedHashSet<>(old.keySet());
        keys.addAll(next.keySet());
        return keys;
    }
}
