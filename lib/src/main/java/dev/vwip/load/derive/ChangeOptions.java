package dev.vwip.load.derive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vwip.io.text.Excerpt;
import dev.vwip.script.syntax.Literals;
import dev.vwip.table.Table;
import dev.vwip.table.json.BubbleWritten;
import dev.vwip.wire.Extras;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Quat;
import dev.vwip.world.Snapshot;
import dev.vwip.world.space.Attachment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of {@code inject} and {@code modify} that lead from one state of an object to another. */
final class ChangeOptions {
    private final List<String> words = new ArrayList<>();
    private final Snapshot before;
    private final Snapshot after;

    private ChangeOptions(Snapshot before, Snapshot after) {
        this.before = before;
        this.after = after;
    }

    /** All but its name and its schema's file. {@code own} gives the word for one of the participant's objects. */
    static String ofNew(Snapshot object, Function<UUID, @Nullable String> own) {
        ChangeOptions options =
                new ChangeOptions(new Snapshot(ObjectState.blank(object.id()), Extras.NONE, null), object);
        options.addBody(own);
        initialValues(object).forEach(options::set);
        if (object.isPersistent()) {
            options.words.add("--persistent");
        }
        return String.join(" ", options.words);
    }

    /** What an avatar has that a group's keys cannot say. */
    static String ofAvatar(Snapshot avatar) {
        ObjectState bare = ObjectState.blank(avatar.id()).withPose(avatar.location(), Quat.IDENTITY);
        ChangeOptions options = new ChangeOptions(new Snapshot(bare, Extras.NONE, null), avatar);
        options.addBody(id -> null);
        options.words.remove("--type Avatar");
        return String.join(" ", options.words);
    }

    static String ofChange(Snapshot before, Snapshot after, Function<UUID, @Nullable String> own) {
        ChangeOptions options = new ChangeOptions(before, after);
        options.addBody(own);
        Table table = after.table();
        if (table != null && table.equals(before.table())) {
            byte[] delta = table.delta(
                    before.object().payload().data(), after.object().payload().data());
            typed(table, table.changes(delta)).forEach(options::set);
        }
        return String.join(" ", options.words);
    }

    /** Its properties as they are typed. Those that only a bubble may write are back at their start. */
    static Map<String, String> initialValues(Snapshot object) {
        Table table = object.table();
        return table == null ? Map.of() : typed(table, BubbleWritten.reset(table, object.state()));
    }

    private static Map<String, String> typed(Table table, ObjectNode values) {
        Map<String, String> typed = new LinkedHashMap<>();
        values.forEachEntry((path, value) -> typed.put(path, Wording.typed(table, path, value)));
        return typed;
    }

    private void set(String path, String value) {
        words.add("--set " + Wording.setting(path, value));
    }

    private void addBody(Function<UUID, @Nullable String> own) {
        Attachment attachment = Attachment.of(after);
        String parent = own.apply(after.object().parentId());
        if (attachment != null && parent != null) {
            add(
                    "--attach",
                    object -> Attachment.of(object) == null
                            ? ""
                            : parent + " --offset " + Literals.point(attachment.offset()));
        } else {
            add("--at", object -> Literals.point(object.location()));
            add(
                    "--parent",
                    object ->
                            Objects.requireNonNullElse(own.apply(object.object().parentId()), ""));
        }
        if (attachment == null && Attachment.of(before) != null) {
            words.add("--detach");
        }
        add("--facing", object -> yaw(object.object().orientation()));
        add("--velocity", object -> Literals.point(object.object().velocity()));
        add("--radius", object -> Literals.decimal(Math.max(0, object.object().radius()), 3));
        add("--mass", object -> Literals.decimal(Math.max(0, object.object().mass()), 3));
        add(
                "--awareness",
                object -> Literals.decimal(Math.max(0, object.extras().awareness()), 3));
        add(
                "--type",
                object -> wordIfAny(
                        Excerpt.fitted(Wording.printable(object.object().typeName()), "", 20)));
        add("--content", object -> wordIfAny(object.extras().contentUrl()));
        add(
                "--text",
                object -> object.object().payload().asText().map(Wording::word).orElse(""));
        addMetadata();
    }

    private void add(String option, Function<Snapshot, String> value) {
        String next = value.apply(after);
        if (!next.isEmpty() && !next.equals(value.apply(before))) {
            words.add(option + " " + next);
        }
    }

    private static String wordIfAny(String text) {
        return text.isEmpty() ? "" : Wording.word(text);
    }

    private static String yaw(Quat turn) {
        return Literals.decimal(Math.toDegrees(2 * Math.atan2(turn.y(), turn.w())), 1);
    }

    private void addMetadata() {
        JsonNode old = before.metadata().toJson();
        JsonNode next = after.metadata().toJson();
        Stream.of(next, old)
                .flatMap(JsonNode::propertyStream)
                .map(Map.Entry::getKey)
                .distinct()
                .filter(name -> !name.equals(Snapshot.PERSISTENT)
                        && !name.equals(Attachment.COMPONENT)
                        && !old.path(name).equals(next.path(name)))
                .forEach(name -> words.add("--metadata " + Wording.setting(name, String.valueOf(next.get(name)))));
    }
}
