package dev.vwip.load.derive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.capture.history.BubbleSideView;
import dev.vwip.capture.history.EarlierObjects;
import dev.vwip.capture.history.LoggedMessage;
import dev.vwip.capture.history.ObjectReport;
import dev.vwip.io.BadInputException;
import dev.vwip.io.text.Excerpt;
import dev.vwip.script.syntax.Literals;
import dev.vwip.table.Table;
import dev.vwip.wire.Extension;
import dev.vwip.wire.Failure;
import dev.vwip.wire.Ids;
import dev.vwip.wire.Interaction;
import dev.vwip.wire.Message;
import dev.vwip.wire.Mxp;
import dev.vwip.wire.ObjectState;
import dev.vwip.wire.Payload;
import dev.vwip.wire.Vec3;
import dev.vwip.world.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes what one participant sent as the commands of a script. */
final class Transcript {
    /** What a transcript needs from the scenario round it. */
    interface Surroundings {
        /** The name of the file that will hold a table. */
        String fileOf(Table table);

        /** What {@code find --name} takes for the counterpart of another participant's object. */
        String nameOf(Snapshot object);

        void leftOut(String what);
    }

    private static final int NAME_BYTES = 20;

    private record Asked(Timeline.Entry entry, Runnable granted) {}

    private final Habits habits;
    private final boolean walksAtRandom;
    private final BubbleSideView world;
    private final Map<UUID, Table> tables;
    private final Surroundings surroundings;
    private final Timeline timeline;
    private final RecordedAnswers answers = new RecordedAnswers();
    private final Map<UUID, String> ownNames = new HashMap<>();
    private final Set<String> takenNames = new HashSet<>(Set.of("me"));
    private final Map<UUID, RecordedPath> paths = new LinkedHashMap<>();
    private final Map<Integer, Asked> unanswered = new HashMap<>();

    /** The object that {@code $it} holds. */
    private UUID found = Ids.NIL;

    private long now;

    Transcript(
            Cohort cohort, BubbleSideView world, Map<UUID, Table> tables, Surroundings surroundings, int characters) {
        habits = cohort.model;
        walksAtRandom = cohort.isCrowd();
        this.world = world;
        this.tables = tables;
        this.surroundings = surroundings;
        timeline = new Timeline(characters);
        ownNames.put(habits.avatarId, "me");
        Snapshot avatar = habits.avatar;
        if (avatar != null && !EarlierObjects.isOutline(avatar.object())) {
            String options = ChangeOptions.ofAvatar(avatar);
            if (!options.isEmpty()) {
                var unused = timeline.add(0, "modify me " + options);
            }
        }
    }

    /** Whether a script can give an action or an interaction this name. */
    static boolean isWritable(String name) {
        return !name.isEmpty()
                && name.getBytes(UTF_8).length <= NAME_BYTES
                && Wording.printable(name).equals(name);
    }

    /** Takes each message of the connection, before the world has it. */
    void take(LoggedMessage message) {
        now = message.nanos();
        if (timeline.isFull()
                || message.type().isSessionControl()
                || (message.fromBubble() && !message.type().guaranteed())) {
            return;
        }
        try {
            Message decoded = message.decode();
            if (!message.fromBubble()) {
                sent(decoded, message.id());
            } else if (decoded instanceof Message.Response response) {
                answered(response);
            } else if (decoded instanceof Mxp.InteractRequest request) {
                answers.asked(message.id(), request.interaction());
            }
        } catch (BadInputException unsound) {
            surroundings.leftOut(message.type() + " that a script cannot say");
        }
    }

    /** The script, which starts at this time of the capture. */
    List<String> lines(long startNanos) {
        paths.values().forEach(RecordedPath::finish);
        List<String> lines = new ArrayList<>(answers.lines());
        lines.addAll(timeline.lines(startNanos));
        if (lines.stream().anyMatch(line -> line.endsWith(" &"))) {
            lines.add("wait");
        }
        return lines;
    }

    boolean isCutShort() {
        return timeline.isFull();
    }

    private void sent(Message message, int id) {
        ObjectReport injected = ObjectReport.injected(message);
        if (injected != null) {
            injectRequest(id, injected);
        } else if (message instanceof Extension.PatchRequest request) {
            Snapshot before = object(request.objectId());
            modify(id, before, before.apply(request.patch()), request.delayMs());
        } else if (message instanceof Mxp.ModifyRequest request) {
            Snapshot before = object(request.object().id());
            modify(id, before, before.with(request.object()), 0);
        } else if (message instanceof Mxp.EjectRequest request) {
            eject(id, request.objectId());
        } else if (message instanceof Mxp.ExamineRequest request) {
            Snapshot indexed = world.find(request.objectIndex());
            ask(id, "examine " + word(indexed == null ? request.objectId() : indexed.id()), () -> {});
        } else if (message instanceof Mxp.InteractRequest request) {
            Interaction asked = request.interaction();
            ask(
                    id,
                    Literals.words("interact", word(asked.targetObjectId()), name(asked.name()), text(asked.payload())),
                    () -> {});
        } else if (message instanceof Mxp.InteractResponse response) {
            if (!answers.add(response)) {
                surroundings.leftOut(message.type() + " past the limit of answers");
            }
        } else if (message instanceof Mxp.ActionEvent action) {
            act(action);
        } else if (message instanceof Extension.TelemetryEvent) {
            surroundings.leftOut(message.type().toString());
        } else {
            Habits.movements(message).forEach(this::move);
        }
    }

    private void ask(int id, String command, Runnable granted) {
        unanswered.put(id, new Asked(timeline.add(now, command), granted));
    }

    private void answered(Message.Response response) {
        Asked asked = unanswered.remove(response.requestId());
        if (asked == null) {
            return;
        }
        asked.entry().endNanos = now;
        if (response.failureCode() == Failure.NONE) {
            asked.granted().run();
        } else {
            asked.entry().command = "fails " + asked.entry().command;
        }
    }

    private void injectRequest(int id, ObjectReport report) {
        ObjectState state = report.object();
        if (!state.id().equals(habits.avatarId)) {
            Table table = state.payload().hasSchema() ? tables.get(state.typeId()) : null;
            ask(id, inject(new Snapshot(state, report.extras(), table)), () -> {});
        }
    }

    private String inject(Snapshot object) {
        Table table = object.table();
        String options = ChangeOptions.ofNew(object, this::ownWord);
        if (table == null) {
            noteIfOpaque(object.object().payload());
        }
        return Literals.words(
                "inject",
                christen(object),
                table == null ? "" : "--schema " + Wording.word(surroundings.fileOf(table)),
                options);
    }

    /** A script tells its own objects apart by name. */
    private String christen(Snapshot object) {
        forget(object.id());
        String stem = object.name().isEmpty() ? "object" : Wording.printable(object.name());
        String free = takenNames.contains(stem) ? Excerpt.fitted(stem, "_" + takenNames.size(), NAME_BYTES) : stem;
        String name = Wording.unique(free, NAME_BYTES, next -> !takenNames.add(next));
        ownNames.put(object.id(), name);
        return Literals.quoted(name);
    }

    private void forget(UUID id) {
        finishPath(id);
        if (!id.equals(habits.avatarId)) {
            takenNames.remove(ownNames.remove(id));
        }
    }

    private void finishPath(UUID id) {
        Optional.ofNullable(paths.remove(id)).ifPresent(RecordedPath::finish);
    }

    private void modify(int id, Snapshot before, Snapshot after, int delayMillis) {
        String options = ChangeOptions.ofChange(before, after, this::ownWord);
        String object = word(before.id());
        if (!after.name().equals(before.name()) && !object.equals("me")) {
            options = Literals.words(
                    options, "--name", ownNames.containsKey(before.id()) ? christen(after) : name(after.name()));
        }
        if (!after.location().equals(before.location())) {
            finishPath(before.id());
        }
        if (!after.ownerId().equals(before.ownerId())) {
            surroundings.leftOut("change of owner");
        }
        if (options.isEmpty()) {
            surroundings.leftOut("modification that changes nothing that a script can set");
        } else {
            ask(
                    id,
                    Literals.words("modify", object, options, delayMillis > 0 ? "--in " + delayMillis + "ms" : ""),
                    () -> {});
        }
    }

    private void eject(int id, UUID objectId) {
        if (!objectId.equals(habits.avatarId)) {
            finishPath(objectId);
            ask(id, "eject " + word(objectId), () -> forget(objectId));
        }
    }

    private void act(Mxp.ActionEvent action) {
        UUID by = action.sourceObjectId();
        // A late capture may know the avatar by its index alone, and an action names its source by id.
        boolean byAvatar = by.equals(Ids.NIL) || (habits.peer.joinedEarlier() && world.find(by) == null);
        String source = byAvatar ? "me" : word(by);
        String text = text(action.payload());
        boolean chat = action.name().equalsIgnoreCase("Chat") && source.equals("me") && !text.isEmpty();
        var unused = timeline.add(
                now,
                Literals.words(
                        chat ? "say" : "act " + name(action.name()),
                        text,
                        source.equals("me") ? "" : "--by " + source,
                        action.radius() > 0 ? "--radius " + Literals.decimal(Math.min(1e9, action.radius()), 2) : ""));
    }

    private void move(Mxp.MovementEvent movement) {
        Snapshot object = world.find(movement.objectIndex());
        if (object == null && habits.peer.joinedEarlier()) {
            // The world only learns of the object from this movement, which gives the place where it starts.
            return;
        }
        if (object == null || !(movement.location().distance(Vec3.ZERO) <= 1e9) || !isOwn(object)) {
            surroundings.leftOut("movement of an object that is not the sender's");
        } else if (!walksAtRandom || !object.id().equals(habits.avatarId)) {
            String word = word(object.id());
            paths.computeIfAbsent(
                            object.id(),
                            id -> new RecordedPath(timeline, word.equals("me") ? "" : word, object.location(), now))
                    .add(now, movement.location());
        }
    }

    private boolean isOwn(Snapshot object) {
        return ownNames.containsKey(object.id())
                || (habits.peer.joinedEarlier() && habits.peer.equals(world.ownerOf(object.id())));
    }

    private @Nullable String ownWord(UUID id) {
        return id.equals(Ids.NIL) || !ownNames.containsKey(id) ? null : Literals.quoted(ownNames.get(id));
    }

    /** How a command names an object. This may add the command that injects it, or that finds it. */
    private String word(UUID id) {
        String own = ownWord(id);
        if (own != null) {
            return own;
        }
        Snapshot object = object(id);
        if (isOwn(object)) {
            var unused = timeline.add(0, inject(object));
            return word(id);
        }
        if (!id.equals(found)) {
            found = id;
            var unused =
                    timeline.add(now, "find it --name " + Wording.word(surroundings.nameOf(object)) + " --within 5s");
        }
        return "$it";
    }

    private Snapshot object(UUID id) {
        return Optional.ofNullable(world.find(id)).orElseThrow(() -> new BadInputException("no such object"));
    }

    private static String name(String name) {
        if (!isWritable(name)) {
            throw new BadInputException("no such name");
        }
        return Wording.word(name);
    }

    private String text(Payload payload) {
        noteIfOpaque(payload);
        return payload.asText().map(Wording::word).orElse("");
    }

    private void noteIfOpaque(Payload payload) {
        if (payload.asText().isEmpty() && payload.data().length > 0) {
            surroundings.leftOut("payload that is neither text nor of a known schema");
        }
    }
}
