package dev.vwip.web;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.bubble.Bubble;
import dev.vwip.bubble.BubbleStatus;
import dev.vwip.http.HttpReply;
import dev.vwip.web.gateway.WorldJson;
import dev.vwip.wire.BubbleInfo;
import dev.vwip.wire.Quat;
import dev.vwip.world.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** A bubble's health and its world, as JSON. */
final class WorldPage {
    private static final int MAX_PAGE_BYTES = 8 << 20;
    private static final int BATCH_OBJECTS = 256;
    private static final String TYPE = "application/json";
    private static final ObjectMapper JSON = new ObjectMapper();

    private WorldPage() {}

    static HttpReply health(BubbleStatus status) {
        ObjectNode health = JSON.createObjectNode()
                .put("status", "ok")
                .put("participants", status.participants().size())
                .put("links", status.links().size())
                .put("objects", status.objects());
        return HttpReply.written(TYPE, out -> out.write(JSON.writeValueAsBytes(health)));
    }

    /** The objects whose index is above {@code after}, less the first {@code skip} of them, until the page is full. */
    static HttpReply get(Bubble bubble, int after, int skip) {
        BubbleStatus status = bubble.status();
        Iterator<BubbleStatus.Resident> objects = objects(bubble, after, skip);
        return HttpReply.written(TYPE, out -> {
            try (JsonGenerator json = JSON.createGenerator(out)) {
                json.writeStartObject();
                json.writePOJOField("bubble", bubble(status.bubble()));
                json.writePOJOField(
                        "participants",
                        status.participants().stream()
                                .map(WorldJson::participant)
                                .toList());
                json.writePOJOField(
                        "links",
                        status.links().stream()
                                .map(link -> bubble(link.bubble()))
                                .toList());
                int last = writeObjects(json, objects, out);
                json.writeStringField("next", objects.hasNext() ? "/world?after=" + last : null);
                json.writeEndObject();
            }
        });
    }

    /** Takes them from the bubble a few at a time, as they are needed, so that it is never held up for long. */
    private static Iterator<BubbleStatus.Resident> objects(Bubble bubble, int after, int skip) {
        return Stream.iterate(
                        bubble.objects(after, BATCH_OBJECTS),
                        batch -> !batch.isEmpty(),
                        batch -> bubble.objects(index(batch.get(batch.size() - 1)), BATCH_OBJECTS))
                .flatMap(List::stream)
                .skip(skip)
                .iterator();
    }

    private static int index(BubbleStatus.Resident resident) {
        return resident.object().object().index();
    }

    /** Returns the index of the last one. */
    private static int writeObjects(
            JsonGenerator json, Iterator<BubbleStatus.Resident> objects, ByteArrayOutputStream out) throws IOException {
        int end = out.size() + MAX_PAGE_BYTES;
        int last = 0;
        json.writeArrayFieldStart("objects");
        while (out.size() < end && objects.hasNext()) {
            BubbleStatus.Resident resident = objects.next();
            json.writeTree(object(resident));
            last = index(resident);
        }
        json.writeEndArray();
        return last;
    }

    private static ObjectNode bubble(BubbleInfo bubble) {
        ObjectNode json =
                JSON.createObjectNode().put("id", bubble.id().toString()).put("name", bubble.name());
        json.putArray("center")
                .add(bubble.center().x())
                .add(bubble.center().y())
                .add(bubble.center().z());
        return json.put("range", bubble.range());
    }

    private static ObjectNode object(BubbleStatus.Resident resident) {
        Snapshot object = resident.object().redacted();
        ObjectNode json = JSON.createObjectNode()
                .put("id", object.id().toString())
                .put("name", object.name())
                .put("type_name", object.object().typeName())
                .put("owner_id", object.ownerId().toString())
                .put("local", resident.local());
        Quat turn = object.object().orientation();
        json.putArray("orientation").add(turn.x()).add(turn.y()).add(turn.z()).add(turn.w());
        return json.set("metadata", object.view());
    }
}
