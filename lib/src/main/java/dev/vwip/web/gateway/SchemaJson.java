package dev.vwip.web.gateway;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.schema.Group;
import dev.vwip.schema.Property;
import dev.vwip.schema.Type;
import dev.vwip.table.Table;
import java.util.Locale;

/** Describes a schema well enough to make a form from it. */
public final class SchemaJson {
    private SchemaJson() {}

    public static ObjectNode describe(Table table) {
        ObjectNode json = group(
                identify(table).put("doc", table.schema().doc()), table.schema().root());
        ObjectNode structs = json.putObject("structs");
        table.schema()
                .structs()
                .forEach(struct -> group(structs.putObject(struct.name()).put("doc", struct.doc()), struct.root()));
        return json;
    }

    static ObjectNode identify(Table table) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("fingerprint", table.fingerprint().toString())
                .put("id", table.schema().id())
                .put("version", table.schema().version().toString());
    }

    private static ObjectNode group(ObjectNode json, Group group) {
        ArrayNode properties = json.putArray("properties");
        group.properties().forEach(property -> property(properties.addObject(), property));
        ArrayNode choices = json.putArray("choices");
        for (Group.Choice choice : group.choices()) {
            ArrayNode arms =
                    choices.addObject().put("optional", choice.optional()).putArray("arms");
            choice.arms().forEach(arm -> group(arms.addObject(), arm));
        }
        return json;
    }

    private static void property(ObjectNode json, Property property) {
        json.put("nid", property.nid())
                .put("name", property.name())
                .put("semantic", property.semantic())
                .put("doc", property.doc())
                .put("deprecated", property.deprecated())
                .put("visibility", property.visibility().name().toLowerCase(Locale.ROOT))
                .put("writer", property.writer().name().toLowerCase(Locale.ROOT));
        if (property.maxLength() > 0) {
            json.put("max_length", property.maxLength());
        }
        Table.defaultOf(property).ifPresent(value -> json.set("default", WorldJson.exact(value)));
        type(json, property.type());
    }

    private static void type(ObjectNode json, Type type) {
        if (type instanceof Type.Range range) {
            json.put("type", "range")
                    .put("min", range.min())
                    .put("max", range.max())
                    .put("step", (range.max() - range.min()) / range.steps());
        } else if (type instanceof Type.Vector vector) {
            type(json.put("type", "vec" + vector.size()).putObject("of"), vector.component());
        } else if (type instanceof Type.Enumeration words) {
            words.values().forEach(json.put("type", "enum").putArray("values")::add);
        } else if (type instanceof Type.ListOf || type instanceof Type.MapOf) {
            type(json.put("type", type instanceof Type.ListOf ? "list" : "map").putObject("of"), type.innermost());
        } else if (type instanceof Type.Struct struct) {
            json.put("type", "struct").put("struct", struct.name());
        } else {
            json.put("type", type instanceof Type.Quat ? "quat" : type.toString());
        }
    }
}
