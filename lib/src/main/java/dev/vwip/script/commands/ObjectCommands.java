package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.option;
import static dev.vwip.script.syntax.Signature.signature;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.BadInputException;
import dev.vwip.participant.Attributes;
import dev.vwip.script.attributes.AttachOptions;
import dev.vwip.script.attributes.AttributeOptions;
import dev.vwip.script.attributes.SchemaUpgrade;
import dev.vwip.script.attributes.ValuePaths;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.render.TextTable;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.syntax.Literals;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import dev.vwip.table.Table;
import dev.vwip.wire.Ids;
import dev.vwip.world.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The commands that make, change and remove objects. */
final class ObjectCommands {
    static final Param<String> OBJECT = argument(ValueType.OBJECT);

    private static final Param<String> NAME = argument(ValueType.NAME);
    private static final Param<UUID> ID =
            option("--id", new ValueType<>("UUID", UUID.class, ObjectCommands::id), "its id; random by default");
    private static final Param<Duration> IN = option("--in", ValueType.TIME, "when the change takes effect");
    private static final Param<String> RENAME = option("--name", ValueType.NAME, "a new name for the object");
    private static final Param<String> OWNER =
            option("--owner", ValueType.OBJECT, "give it to the owner of this avatar");
    private static final Param<String> COMPONENT = argument(ValueType.COMPONENT);
    private static final Param<String> VALUE = argument(ValueType.text("VALUE"));
    private static final Param<String> INTO = option("--into", ValueType.VARIABLE, "keep the value in a variable");

    static final List<Command> ALL = List.of(
            Command.of(
                    signature(
                                    "inject",
                                    "Put a new object into the bubble, at the origin unless told where.",
                                    "inject crate --at 3,0,0 --schema prop.xml --set name=Crate --set mesh=crate.blat.bz2",
                                    NAME,
                                    AttributeOptions.SCHEMA,
                                    AttributeOptions.PERSISTENT,
                                    ID)
                            .and(AttributeOptions.OPTIONS)
                            .and(AttachOptions.OPTIONS)
                            .checking(ObjectCommands::checkNew),
                    ObjectCommands::inject),
            Command.of(
                    signature(
                                    "modify",
                                    "Change an object; what is not named stays as it is.",
                                    "modify crate --set name=\"Open crate\" --in 500ms",
                                    OBJECT,
                                    IN,
                                    RENAME,
                                    OWNER,
                                    AttachOptions.DETACH)
                            .and(AttributeOptions.OPTIONS)
                            .and(AttachOptions.OPTIONS)
                            .checking(ObjectCommands::checkChanges),
                    ObjectCommands::modify),
            Command.of(
                    signature("eject", "Take an object out of the bubble.", "eject crate", OBJECT),
                    ObjectCommands::eject),
            Command.of(
                    signature("examine", "Ask the bubble for everything about an object.", "examine crate", OBJECT),
                    ObjectCommands::examine),
            Command.of(
                    signature(
                                    "upgrade",
                                    "Eject an object and inject it again under another schema, keeping its id and values.",
                                    "upgrade door --schema door-1.1.xml",
                                    OBJECT,
                                    AttributeOptions.SCHEMA,
                                    AttributeOptions.SET)
                            .checking(statement -> statement.requireOneOf(AttributeOptions.SCHEMA)),
                    ObjectCommands::upgrade),
            Command.instant(
                    signature(
                            "metadata get",
                            "Show an object's metadata and properties as JSON, or one part of them.",
                            "metadata get crate health.points",
                            OBJECT,
                            COMPONENT.optional(),
                            INTO),
                    ObjectCommands::getMetadata),
            Command.of(
                    signature(
                            "metadata set",
                            "Set a metadata component to JSON or a word; null removes it.",
                            "metadata set crate health {\"points\": 80}",
                            OBJECT,
                            COMPONENT,
                            VALUE),
                    ObjectCommands::setMetadata));

    private ObjectCommands() {}

    private static UUID id(String text) {
        return Ids.parse(text).orElseThrow(() -> new BadInputException("'" + text + "' is not a UUID"));
    }

    private static void checkNew(Statement statement) {
        AttributeOptions.checkNew(statement);
        AttachOptions.check(statement);
    }

    private static void checkChanges(Statement statement) {
        AttachOptions.check(statement);
        if (statement.arguments().size() == (statement.has(IN) ? 2 : 1)) {
            throw new BadInputException("modify needs something to change, such as --set PROPERTY=VALUE");
        }
    }

    private static CompletableFuture<?> inject(Call call) {
        String name = call.get(NAME);
        UUID namesake = call.actor().own.get(name);
        if (name.equals("me") || (namesake != null && call.participant().owns(namesake))) {
            throw new BadInputException(call.actor().name() + " already has an object called '" + name + "'");
        }
        Attributes attributes = AttributeOptions.ofNew(call).name(name);
        call.find(ID).ifPresent(attributes::id);
        AttachOptions.read(call, null, attributes);
        return call.request(call.participant().inject(attributes)).thenAccept(object -> {
            call.actor().own.put(name, object.id());
            call.report(() -> "injected " + name + " at " + Literals.point(object.location()));
        });
    }

    private static CompletableFuture<?> modify(Call call) {
        String typed = call.get(OBJECT);
        UUID id = call.idOf(typed);
        Attributes changes = AttributeOptions.read(call);
        Optional<Duration> delay = call.find(IN);
        Optional<String> name = call.find(RENAME);
        delay.ifPresent(changes::in);
        name.ifPresent(changes::name);
        AttachOptions.read(call, typed, changes);
        call.find(OWNER).map(call::inView).map(Snapshot::ownerId).ifPresent(changes::owner);
        if (call.has(AttributeOptions.SET)) {
            AttributeOptions.set(
                    changes, AttributeOptions.values(tableOf(call.inView(typed)), call.all(AttributeOptions.SET)));
        }
        return call.change(id, () -> call.participant().modify(id, changes)).thenRun(() -> {
            name.filter(unused -> call.actor().own.values().remove(id))
                    .ifPresent(next -> call.actor().own.put(next, id));
            call.report(() -> "modified " + typed
                    + delay.map(time -> call.participant().isExtended()
                                    ? ", to take effect in " + Literals.duration(time)
                                    : ", at once: MXP 0.5 has no delay")
                            .orElse(""));
        });
    }

    static Table tableOf(Snapshot object) {
        Table table = object.table();
        if (table == null) {
            throw new BadInputException(
                    "'" + ObjectText.name(object) + "' has no known schema, so it has no properties");
        }
        return table;
    }

    private static CompletableFuture<?> eject(Call call) {
        String typed = call.get(OBJECT);
        UUID id = call.idOf(typed);
        return call.change(id, () -> call.participant().eject(id)).thenRun(() -> {
            call.actor().own.values().remove(id);
            call.report(() -> "ejected " + typed);
        });
    }

    private static CompletableFuture<?> examine(Call call) {
        return call.request(call.participant().examine(call.idOf(call.get(OBJECT))))
                .thenAccept(object -> {
                    if (call.prints()) {
                        call.print(call.label() + ObjectText.name(object));
                        TextTable.lines(ObjectText.of(object, call.participant()))
                                .forEach(line -> call.print("  " + line));
                    }
                });
    }

    /** The new state is made first, so that a mistake leaves the object as it was. */
    private static CompletableFuture<?> upgrade(Call call) {
        Snapshot old = call.inView(call.get(OBJECT));
        if (!call.participant().owns(old.id())) {
            throw new BadInputException("only its owner can upgrade '" + ObjectText.name(old) + "'");
        }
        Table table = call.source().table(call.get(AttributeOptions.SCHEMA));
        ObjectNode changes = AttributeOptions.values(table, call.all(AttributeOptions.SET));
        return call.change(old.id(), SchemaUpgrade.prepare(call.participant(), old, table, changes))
                .thenRun(() ->
                        call.report(() -> "upgraded " + ObjectText.name(old) + " to " + ObjectText.schema(table)));
    }

    private static void getMetadata(Call call) {
        Snapshot object = call.inView(call.get(OBJECT));
        JsonNode value = call.find(COMPONENT.optional())
                .map(path -> ValuePaths.require(object, path))
                .orElseGet(object::view);
        call.find(INTO)
                .ifPresentOrElse(
                        variable -> call.assign(variable, value.isTextual() ? value.asText() : value.toString()),
                        () -> call.print(value.toString()));
    }

    private static CompletableFuture<?> setMetadata(Call call) {
        String typed = call.get(OBJECT);
        String component = call.get(COMPONENT);
        Attributes change = new Attributes().metadata(component, AttributeOptions.json(call.get(VALUE)));
        UUID id = call.idOf(typed);
        return call.change(id, () -> call.participant().modify(id, change))
                .thenRun(() -> call.report(() -> "set " + component + " of " + typed));
    }
}
