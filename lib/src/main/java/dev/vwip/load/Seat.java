package dev.vwip.load;

import dev.vwip.io.Excerpt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A participant's place in a scenario, the same on every shard.
 *
 * @param number unique in the scenario, from 0
 * @param member its number in its group, from 0
 */
record Seat(Group group, int number, int member) {
    /** Every seat, in the order of joining. The groups are interleaved, so that they grow in proportion. */
    static List<Seat> of(Scenario scenario) {
        List<Seat> seats = new ArrayList<>();
        for (Group group : scenario.groups()) {
            for (int member = 0; member < group.participants(); member++) {
                seats.add(new Seat(group, seats.size(), member));
            }
        }
        seats.sort(Comparator.comparingDouble(seat -> (seat.member + 0.5) / seat.group.participants()));
        return seats;
    }

    /** Its place within each period of its group, from 0 to 1, so that the crowd's movements are spread evenly. */
    double place() {
        return (member + (double) Math.floorMod(group.name().hashCode(), 97) / 97) / group.participants();
    }

    /** The avatar's name, within MXP's 20 bytes. */
    String name() {
        return Excerpt.fitted(group.name(), "-" + (member + 1), 20);
    }
}
