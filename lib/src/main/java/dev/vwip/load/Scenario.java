package dev.vwip.load;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.load.scenario.ScenarioReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Who comes to a bubble, when, what they do there, and what counts as a pass. A value that is out of range is an
 * {@link IllegalArgumentException} with a message for the user.
 *
 * @param stages with none, everybody joins first, and then they all begin together
 * @param warmUp how long they act before anything but joins and failures is counted
 * @param duration how long they act after that; stages take its place
 */
public record Scenario(
        String name,
        List<Group> groups,
        List<Stage> stages,
        Duration warmUp,
        Duration duration,
        List<Threshold> thresholds) {
    public Scenario {
        groups = checked(List.copyOf(groups));
        stages = List.copyOf(stages);
        thresholds = List.copyOf(thresholds);
        List<String> names = groups.stream().map(Group::name).toList();
        for (Threshold threshold : thresholds) {
            threshold.criterion().requireGroupAmong(names);
            requireTimer(threshold.criterion().timer(), groups);
        }
        if (!stages.isEmpty()) {
            duration = stages.stream().map(Stage::duration).reduce(warmUp.negated(), Duration::plus);
        }
        if (warmUp.isNegative() || duration.toMillis() < 1 || duration.toDays() > 7) {
            throw new IllegalArgumentException(
                    stages.isEmpty()
                            ? "the duration must be from 1ms to 7 days"
                            : "the stages must last longer than the warm-up, and at most 7 days");
        }
    }

    private static void requireTimer(Optional<String> timer, List<Group> groups) {
        if (timer.isEmpty()) {
            return;
        }
        Set<String> known = groups.stream()
                .flatMap(group -> Stream.ofNullable(group.script()))
                .flatMap(script -> script.timers().stream())
                .collect(Collectors.toSet());
        if (!known.contains(timer.get())) {
            throw new IllegalArgumentException(
                    "no script has a timer '" + timer.get() + "'" + NearMiss.hint(timer.get(), known));
        }
    }

    private static List<Group> checked(List<Group> groups) {
        long participants = groups.stream().mapToLong(Group::participants).sum();
        if (participants < 1 || participants > Group.MAX_PARTICIPANTS) {
            throw new IllegalArgumentException("participants must be from 1 to 1,000,000");
        }
        return groups;
    }

    /**
     * Reads a scenario in YAML, with its scripts and their schemas.
     *
     * @param file names it in messages, and relative paths in it start from that file's folder
     * @throws dev.vwip.io.BadInputException for the first mistake, with its file and line
     */
    public static Scenario read(Path file, InputStream yaml) throws IOException {
        return read(file, yaml, Map.of());
    }

    /** The same, with variables that add to the file's {@code vars}, or take their place. */
    public static Scenario read(Path file, InputStream yaml, Map<String, String> variables) throws IOException {
        return ScenarioReader.read(file, yaml, variables);
    }

    /** Ten participants who walk in a square of 100 m and move ten times a second, for ten seconds. */
    public static Scenario walkers() {
        return new Scenario(
                "walkers", List.of(Group.WALKERS), List.of(), Duration.ofSeconds(1), Duration.ofSeconds(10), List.of());
    }

    public int participants() {
        return groups.stream().mapToInt(Group::participants).sum();
    }

    /** Scales the groups in proportion. */
    public Scenario withParticipants(int count) {
        List<Group> scaled = new ArrayList<>();
        double factor = (double) count / participants();
        long before = 0;
        for (Group group : groups) {
            long share = Math.round((before + group.participants()) * factor) - Math.round(before * factor);
            scaled.add(group.with((int) share, group.rate(), group.area()));
            before += group.participants();
        }
        return new Scenario(name, scaled, stages, warmUp, duration, thresholds);
    }

    public Scenario withRate(double rate) {
        return withEach(group -> group.with(group.participants(), rate, group.area()));
    }

    public Scenario withArea(double metres) {
        return withEach(group -> group.with(group.participants(), group.rate(), metres));
    }

    /** Has all walkers turn and change speed at each step. */
    public Scenario withErraticWalks() {
        return withEach(Group::walkingErratically);
    }

    private Scenario withEach(UnaryOperator<Group> change) {
        return new Scenario(name, groups.stream().map(change).toList(), stages, warmUp, duration, thresholds);
    }

    /** Stages are stretched or squeezed in proportion. */
    public Scenario withDuration(Duration time) {
        double factor =
                (double) time.plus(warmUp).toNanos() / duration.plus(warmUp).toNanos();
        List<Stage> scaled = stages.stream()
                .map(stage ->
                        new Stage(Duration.ofNanos(Math.round(stage.duration().toNanos() * factor)), stage.target()))
                .toList();
        return new Scenario(name, groups, scaled, warmUp, time, thresholds);
    }

    public Scenario withWarmUp(Duration time) {
        return new Scenario(name, groups, stages, time, duration, thresholds);
    }

    /** Adds to the thresholds that it has. */
    public Scenario withThresholds(List<Threshold> more) {
        List<Threshold> all =
                Stream.concat(thresholds.stream(), more.stream()).distinct().toList();
        return new Scenario(name, groups, stages, warmUp, duration, all);
    }
}
