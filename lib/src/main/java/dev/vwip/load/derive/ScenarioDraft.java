package dev.vwip.load.derive;

import static dev.vwip.io.text.Plural.counted;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.capture.history.BubbleSideView;
import dev.vwip.capture.history.CapturedBubble;
import dev.vwip.capture.history.CapturedPeer;
import dev.vwip.capture.history.EarlierObjects;
import dev.vwip.capture.history.WorldHistory;
import dev.vwip.io.BadInputException;
import dev.vwip.script.Script;
import dev.vwip.table.Table;
import dev.vwip.world.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A scenario that behaves as one bubble's recorded participants did, with the files that go beside it. */
public final class ScenarioDraft implements Transcript.Surroundings {
    /** All scripts together. */
    private static final int MAX_SCRIPT_CHARACTERS = 8 << 20;

    /** Leaves room in a script for its handlers. */
    private static final int LONGEST_SCRIPT = Script.MAX_LENGTH - 100_000;

    /** A script that would take the YAML past this gets a file of its own. */
    private static final int MAX_INLINE_CHARACTERS = 100_000;

    /** Time for the last commands to finish against a slower bubble. */
    private static final long GRACE_NANOS = 1_000_000_000;

    private final String stem;
    private final StringBuilder yaml = new StringBuilder();
    private final Map<String, byte[]> files = new LinkedHashMap<>();
    private final Map<Table, String> tableFiles = new HashMap<>();
    private final Map<UUID, String> avatarNames = new HashMap<>();
    private final Map<String, Long> leftOut = new TreeMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<Cohort> cohorts;
    private final long startNanos;

    /** It plays the history twice: to sort the participants into groups, and to write a script for each group. */
    public ScenarioDraft(WorldHistory history, CapturedBubble bubble, String stem) throws IOException {
        this.stem = Wording.printable(stem);
        Collection<Habits> participants = habits(history, bubble);
        startNanos = participants.stream()
                .mapToLong(habits -> habits.firstNanos)
                .min()
                .orElseThrow(() -> new BadInputException("the bubble refused everybody who tried to join"));
        long durationNanos = participants.stream()
                        .mapToLong(habits -> habits.lastNanos)
                        .max()
                        .orElseThrow()
                - startNanos;
        cohorts = Cohort.of(participants);
        cohorts.forEach(
                cohort -> cohort.members.forEach(member -> avatarNames.put(member.avatarId, cohort.name + "-*")));
        Map<CapturedPeer, Transcript> transcripts = transcripts(history, bubble);
        yaml.append("version: 1\nname: " + Wording.yaml(stem) + "\nduration: "
                + Wording.time(durationNanos + GRACE_NANOS) + "\ngroups:\n");
        cohorts.forEach(cohort -> addGroup(cohort, Objects.requireNonNull(transcripts.get(cohort.model.peer))));
        leftOut.forEach((what, count) -> notes.add("left out: " + what + " (" + counted(count, "time") + ")"));
        if (history.bubbles().size() > 1) {
            notes.add(
                    "left out: the participants of " + counted(history.bubbles().size() - 1, "other bubble"));
        }
    }

    private static Collection<Habits> habits(WorldHistory history, CapturedBubble bubble) throws IOException {
        Map<CapturedPeer, Habits> all = new LinkedHashMap<>();
        BubbleSideView world = history.start(bubble);
        history.play(bubble, 1, history.messages(), message -> {
            if (!message.peer().wasRefused()) {
                all.computeIfAbsent(message.peer(), Habits::new).take(message, world);
            }
            world.apply(message);
        });
        return all.values();
    }

    private Map<CapturedPeer, Transcript> transcripts(WorldHistory history, CapturedBubble bubble) throws IOException {
        BubbleSideView world = history.start(bubble);
        int characters = Math.min(LONGEST_SCRIPT, MAX_SCRIPT_CHARACTERS / cohorts.size());
        Map<CapturedPeer, Transcript> all = cohorts.stream()
                .collect(Collectors.toMap(
                        cohort -> cohort.model.peer,
                        cohort -> new Transcript(cohort, world, history.tables(), this, characters)));
        history.play(bubble, 1, history.messages(), message -> {
            Transcript transcript = all.get(message.peer());
            if (transcript != null) {
                transcript.take(message);
            }
            world.apply(message);
        });
        return all;
    }

    private void addGroup(Cohort cohort, Transcript transcript) {
        List<String> keys = cohort.keys();
        Snapshot avatar = cohort.model.avatar;
        if (avatar != null && avatar.table() != null) {
            keys.add("schema: " + Wording.yaml(fileOf(avatar.table()).replace("$", "\\$")));
            Map<String, String> values = ChangeOptions.initialValues(avatar);
            keys.addAll(values.isEmpty() ? List.of() : List.of("set:"));
            values.forEach((property, value) ->
                    keys.add("  " + Wording.yaml(property) + ": " + Wording.yaml(value.replace("$", "\\$"))));
        }
        keys.addAll(script(cohort, transcript.lines(cohort.comesAndGoes() ? cohort.model.firstNanos : startNanos)));
        if (transcript.isCutShort()) {
            notes.add("the script of " + cohort.name
                    + " stops early, at the limit of its length; `capture cut` can take a later span");
        }
        yaml.append("  - name: " + Wording.yaml(cohort.name) + "\n");
        keys.forEach(key -> yaml.append("    ").append(key).append('\n'));
    }

    private List<String> script(Cohort cohort, List<String> lines) {
        if (lines.isEmpty()) {
            return List.of();
        }
        List<String> inline = Stream.concat(
                        Stream.of("script: |"), lines.stream().map(line -> "  " + line))
                .toList();
        if (yaml.length() + inline.stream().mapToInt(line -> line.length() + 5).sum() <= MAX_INLINE_CHARACTERS) {
            return inline;
        }
        String file = stem + "-" + (cohorts.indexOf(cohort) + 1) + ".vw";
        files.put(file, (String.join("\n", lines) + "\n").getBytes(UTF_8));
        return List.of("script-file: " + Wording.yaml(file.replace("$", "\\$")));
    }

    /** The scenario, with the notes as its first lines. */
    public String yaml() {
        return notes.stream().map(note -> "# " + note + "\n").collect(Collectors.joining()) + yaml;
    }

    /** Decoder tables and long scripts, by their names beside the scenario. */
    public Map<String, byte[]> files() {
        return Collections.unmodifiableMap(files);
    }

    /** What the scenario does not do of what was recorded. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    public String summary() {
        return counted(
                        cohorts.stream()
                                .mapToInt(cohort -> cohort.members.size())
                                .sum(),
                        "participant") + " in " + counted(cohorts.size(), "group");
    }

    @Override
    public String fileOf(Table table) {
        return tableFiles.computeIfAbsent(table, first -> {
            String name = table.schema().id().replaceAll("(?s).*[:/#]|[^\\w-]", "");
            String file = stem + "-"
                    + Wording.unique(
                            name.isEmpty() ? "schema" : name.toLowerCase(Locale.ROOT),
                            40,
                            next -> files.containsKey(stem + "-" + next + ".vwt"))
                    + ".vwt";
            files.put(file, table.toBytes());
            return file;
        });
    }

    @Override
    public String nameOf(Snapshot object) {
        return avatarNames.getOrDefault(
                object.id(),
                EarlierObjects.isOutline(object.object()) || object.name().isEmpty() ? "*" : object.name());
    }

    @Override
    public void leftOut(String what) {
        leftOut.merge(what, 1L, Long::sum);
    }
}
