package dev.vwip.script.attributes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.Attributes;
import dev.vwip.participant.Participant;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.table.State;
import dev.vwip.table.Table;
import dev.vwip.table.json.BubbleWritten;
import dev.vwip.wire.ObjectState;
import dev.vwip.world.Snapshot;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** How {@code upgrade} gives an object another schema, and what the object keeps. */
public final class SchemaUpgrade {
    private SchemaUpgrade() {}

    /** Checks the new state, and returns what sends it. A persistent object is replaced by its bubble, in one request. */
    public static Supplier<CompletableFuture<Void>> prepare(
            Participant owner, Snapshot old, Table table, ObjectNode changes) {
        if (old.isPersistent() && table.fingerprint().equals(old.object().typeId())) {
            return () -> owner.modify(old.id(), AttributeOptions.set(new Attributes(), changes));
        }
        ObjectNode values = BubbleWritten.reset(table, carriedOver(old, table)).setAll(changes);
        BubbleWritten.firstChange(table, null, table.encode(values)).ifPresent(path -> {
            throw new BadInputException("only the bubble writes '" + path + "', so an upgrade cannot set it");
        });
        if (old.isPersistent()) {
            return () -> owner.modify(old.id(), AttributeOptions.set(new Attributes().schema(table), values));
        }
        Attributes next = AttributeOptions.set(sameBody(old).schema(table), values);
        return () ->
                owner.eject(old.id()).thenCompose(gone -> owner.inject(next)).thenRun(() -> {});
    }

    /** Values follow their nid, as they do for a reader of another version. */
    private static ObjectNode carriedOver(Snapshot old, Table table) {
        ObjectNode values = JsonNodeFactory.instance.objectNode();
        Table before = old.table();
        if (before != null) {
            State state = before.newState().read(old.object().payload().data());
            for (Property next : table.schema().root().allProperties()) {
                forerunners(before.schema().root(), next)
                        .filter(was -> state.has(before.field(was.nid())))
                        .forEach(was -> values.set(
                                next.name(), renamed(state.getJson(before.field(was.nid())), was.type(), next.type())));
            }
        }
        return values;
    }

    private static Stream<Property> forerunners(Group before, Property next) {
        return before.allProperties().stream()
                .filter(was -> was.nid() == next.nid() && was.semantic().equals(next.semantic()));
    }

    /** The value, with each property of the structs in it under its new name. */
    private static JsonNode renamed(JsonNode value, Type before, Type after) {
        ObjectNode parts = JsonNodeFactory.instance.objectNode();
        if (before instanceof Type.Struct from && after instanceof Type.Struct to) {
            for (Property next : to.root().allProperties()) {
                forerunners(from.root(), next)
                        .filter(was -> value.has(was.name()))
                        .forEach(was ->
                                parts.set(next.name(), renamed(value.path(was.name()), was.type(), next.type())));
            }
            return parts;
        } else if (before instanceof Type.MapOf from && after instanceof Type.MapOf to) {
            value.forEachEntry((key, entry) -> parts.set(key, renamed(entry, from.element(), to.element())));
            return parts;
        } else if (before instanceof Type.ListOf from && after instanceof Type.ListOf to) {
            return parts.arrayNode()
                    .addAll(value.valueStream()
                            .map(element -> renamed(element, from.element(), to.element()))
                            .toList());
        }
        return value;
    }

    private static Attributes sameBody(Snapshot old) {
        ObjectState was = old.object();
        Attributes same = Attributes.named(was.name())
                .id(was.id())
                .typeName(was.typeName())
                .parent(was.parentId())
                .at(was.location())
                .facing(was.orientation())
                .velocity(was.velocity())
                .acceleration(was.acceleration())
                .angularVelocity(was.angularVelocity())
                .angularAcceleration(was.angularAcceleration())
                .radius(was.radius())
                .mass(was.mass());
        old.metadata()
                .toJson()
                .properties()
                .forEach(component -> same.metadata(component.getKey(), component.getValue()));
        Optional.of(old.extras().contentUrl()).filter(url -> !url.isEmpty()).ifPresent(same::contentUrl);
        Optional.of(old.extras().awareness()).filter(metres -> metres > 0).ifPresent(same::awareness);
        return same;
    }
}
