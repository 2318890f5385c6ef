package dev.vwip.script.attributes;

import static dev.vwip.script.syntax.Param.option;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.Attributes;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.table.Table;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Quat;
import dev.vwip.wire.Vec3;
import java.util.List;
import java.util.Optional;

/** The options that say what an object is like, which {@code inject}, {@code modify} and {@code join} share. */
public final class AttributeOptions {
    public static final Param<String> SCHEMA = option("--schema", ValueType.FILE, "its schema, as XML or .vwt");
    public static final Param<ValueType.Setting> SET = option(
                    "--set",
                    ValueType.PROPERTY,
                    "a property of its schema, or a path such as bag.3.count; null clears or removes it")
            .repeated();
    static final Param<Vec3> AT = option("--at", ValueType.POINT, "where it is");
    public static final Param<Double> FACING =
            option("--facing", ValueType.DEGREES, "its turn about Y: 0 faces -Z, and 90 faces -X");

    public static final Param<Boolean> PERSISTENT =
            Param.flag("--persistent", "the bubble stores it, and keeps it when you leave");

    private static final Param<Vec3> VELOCITY = option("--velocity", ValueType.POINT, "in metres a second");
    private static final Param<Double> RADIUS = option("--radius", ValueType.METRES, "its physical bounds");
    private static final Param<Double> MASS = option("--mass", ValueType.between("KG", 0, 1e30), "its mass");
    private static final Param<String> TYPE = option("--type", ValueType.NAME, "the name of its type");
    static final Param<String> PARENT = option("--parent", ValueType.OBJECT, "the object that it belongs to");
    private static final Param<String> TEXT = option("--text", ValueType.TEXT, "a text payload, in place of a schema");
    private static final Param<Double> AWARENESS =
            option("--awareness", ValueType.METRES, "how far its owner perceives round it");
    private static final Param<String> CONTENT =
            option("--content", ValueType.text("URL"), "where its content is described");
    private static final Param<ValueType.Setting> METADATA = option(
                    "--metadata",
                    new ValueType<>("COMPONENT=VALUE", ValueType.Setting.class, ValueType.Setting::read),
                    "a metadata component")
            .repeated();

    public static final List<Param<?>> OPTIONS =
            List.of(SET, AT, FACING, VELOCITY, RADIUS, MASS, TYPE, PARENT, TEXT, AWARENESS, CONTENT, METADATA);

    private AttributeOptions() {}

    public static void checkNew(Statement statement) {
        statement.requireFor(SCHEMA, SET);
        if (statement.has(SCHEMA) && statement.has(TEXT)) {
            throw new BadInputException("an object has one payload: give --schema or --text");
        }
    }

    /** The attributes of an object that is yet to be injected. */
    public static Attributes ofNew(Call call) {
        Attributes attributes = read(call);
        call.find(PERSISTENT).ifPresent(attributes::persistent);
        call.find(SCHEMA)
                .map(call.source()::table)
                .ifPresent(table -> set(attributes.schema(table), values(table, call.all(SET))));
        return attributes;
    }

    /** Everything but the schema and its properties. */
    public static Attributes read(Call call) {
        Attributes attributes = new Attributes();
        call.find(AT).ifPresent(attributes::at);
        facing(call).ifPresent(attributes::facing);
        call.find(VELOCITY).ifPresent(attributes::velocity);
        call.find(RADIUS).map(Double::floatValue).ifPresent(attributes::radius);
        call.find(MASS).map(Double::floatValue).ifPresent(attributes::mass);
        call.find(TYPE).ifPresent(attributes::typeName);
        call.find(PARENT).map(call::idOf).ifPresent(attributes::parent);
        call.find(TEXT).map(Payload::text).ifPresent(attributes::payload);
        call.find(AWARENESS).map(Double::floatValue).ifPresent(attributes::awareness);
        call.find(CONTENT).ifPresent(attributes::contentUrl);
        call.all(METADATA).forEach(component -> attributes.metadata(component.name(), json(component.value())));
        return attributes;
    }

    public static Optional<Quat> facing(Call call) {
        return call.find(FACING).map(degrees -> Quat.yaw(Math.toRadians(degrees)));
    }

    public static ObjectNode values(Table table, List<ValueType.Setting> settings) {
        ObjectNode values = JsonNodeFactory.instance.objectNode();
        for (ValueType.Setting setting : settings) {
            if (values.replace(setting.name(), table.parseValue(setting.name(), setting.value())) != null) {
                throw new BadInputException("'" + setting.name() + "' is set twice");
            }
        }
        return values;
    }

    public static Attributes set(Attributes attributes, ObjectNode values) {
        values.properties().forEach(value -> attributes.set(value.getKey(), value.getValue()));
        return attributes;
    }

    /** What starts as JSON must be JSON; any other words are a string. */
    public static JsonNode json(String typed) {
        return typed.matches("(?s)[\\[{\"].*|true|false|null|-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][+-]?\\d++)?")
                ? Table.parseJson(typed)
                : TextNode.valueOf(typed);
    }
}
