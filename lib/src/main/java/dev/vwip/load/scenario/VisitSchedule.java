package dev.vwip.load.scenario;

import dev.vwip.load.Group;
import dev.vwip.load.Scenario;
import dev.vwip.load.Stage;
import dev.vwip.load.Visits;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/** When the members of the groups that have {@link Visits} arrive, and how long they stay. It is the same on every shard. */
public final class VisitSchedule {
    /** Its times are in nanoseconds, from the moment at which the crowd begins. */
    public record Visit(GroupMember member, long arrival, long departure) {}

    private final Scenario scenario;
    private final SplittableRandom random;
    private final PriorityQueue<Door> doors = new PriorityQueue<>(
            Comparator.<Door>comparingLong(door -> door.due).thenComparing(door -> door.group.name()));
    private final IdentityHashMap<List<?>, Long> rowsTaken = new IdentityHashMap<>();
    private int number;

    /** Where one group comes in. */
    private static final class Door {
        final Group group;
        final Visits visits;
        long turns;
        long due;
        int arrived;

        /** Each turn adds the share that the stages ask for, and a whole one lets somebody in. */
        double credit;

        Door(Group group, Visits visits) {
            this.group = group;
            this.visits = visits;
        }
    }

    public VisitSchedule(Scenario scenario, long seed) {
        this.scenario = scenario;
        random = new SplittableRandom(seed);
        for (Group group : scenario.groups()) {
            if (group.visits() != null) {
                doors.add(new Door(group, group.visits()));
            } else {
                number += group.participants();
                rowsTaken.merge(group.persona().rows(), (long) group.participants(), Long::sum);
            }
        }
    }

    /** When {@link #take} may next give a visit; empty if no group arrives. */
    public OptionalLong nextTurn() {
        return doors.isEmpty() ? OptionalLong.empty() : OptionalLong.of(doors.element().due);
    }

    /** The visit of the next turn, unless the stages hold the rate down. */
    public Optional<Visit> take() {
        Door door = doors.remove();
        long due = door.due;
        door.due = Math.round(++door.turns * 1e9 / door.visits.perSecond());
        doors.add(door);
        door.credit += shareAt(due);
        if (door.credit < 1) {
            return Optional.empty();
        }
        door.credit--;
        GroupMember member =
                new GroupMember(door.group, number++, door.arrived++, GroupMember.takeRow(door.group, rowsTaken));
        long stay = random.nextLong(
                door.visits.shortestStay().toNanos(), door.visits.longestStay().toNanos() + 1);
        return Optional.of(new Visit(member, due, due + stay));
    }

    private double shareAt(long time) {
        double share = scenario.stages().isEmpty() ? 1 : 0;
        long left = time;
        for (Stage stage : scenario.stages()) {
            long length = stage.duration().toNanos();
            if (left < length) {
                return share + (stage.target() - share) * left / length;
            }
            left -= length;
            share = stage.target();
        }
        return share;
    }
}
