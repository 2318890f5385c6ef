package dev.vwip.load.derive;

import dev.vwip.capture.history.EarlierObjects;
import dev.vwip.io.BadInputException;
import dev.vwip.script.syntax.Literals;
import dev.vwip.wire.Vec3;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The recorded participants that become one group of the scenario. */
final class Cohort {
    /** Up to so many participants, each has a group of its own. */
    private static final int MAX_INDIVIDUALS = 20;

    /** Fewer give no rate of arrival. */
    private static final int MIN_VISITORS = 5;

    private static final int MAX_GROUPS = 100;

    /** An avatar's name has 20 bytes, and its number takes the rest. */
    private static final int NAME_BYTES = 13;

    final String name;
    final List<Habits> members;

    /** The one whose commands all of them run: the middle one, by their number. */
    final Habits model;

    private Cohort(String name, List<Habits> members) {
        this.name = name;
        this.members = members;
        model = typical(members);
    }

    private static Habits typical(List<Habits> members) {
        return members.stream()
                .sorted(Comparator.comparingLong(member -> member.deedCount))
                .toList()
                .get(members.size() / 2);
    }

    static List<Cohort> of(Collection<Habits> participants) {
        boolean crowd = participants.size() > MAX_INDIVIDUALS;
        Map<Object, List<Habits>> alike = participants.stream()
                .collect(Collectors.groupingBy(
                        habits -> crowd ? habits.traits() : habits, LinkedHashMap::new, Collectors.toList()));
        if (alike.size() > MAX_GROUPS) {
            throw new BadInputException(
                    "its participants are of " + alike.size() + " kinds, and a scenario has at most " + MAX_GROUPS
                            + " groups; take some with `capture cut --peer`");
        }
        Set<String> names = new HashSet<>();
        return alike.values().stream()
                .map(members -> new Cohort(
                        Wording.unique(stem(members), NAME_BYTES, name -> !names.add(name.toLowerCase(Locale.ROOT))),
                        members))
                .toList();
    }

    private static String stem(List<Habits> members) {
        Habits first = typical(members);
        String name = (first.avatar == null || EarlierObjects.isOutline(first.avatar.object())
                        ? first.peer.name()
                        : first.avatar.name())
                .replaceAll("[^\\p{L}\\w-]", "");
        String stem = members.size() > 1 ? name.replaceFirst("[\\d_-]+$", "") : name;
        return stem.isEmpty() ? "player" : stem;
    }

    /** A crowd walks at random, as its members did on average. One alone follows its recorded path. */
    boolean isCrowd() {
        return members.size() > 1;
    }

    /** Whether at no time more than half of a crowd was there. */
    boolean comesAndGoes() {
        long[] joins =
                members.stream().mapToLong(member -> member.firstNanos).sorted().toArray();
        long[] leaves =
                members.stream().mapToLong(member -> member.lastNanos).sorted().toArray();
        int half = members.size() / 2;
        return members.size() >= MIN_VISITORS
                && IntStream.range(half, joins.length).allMatch(i -> leaves[i - half] < joins[i]);
    }

    private double stayNanos() {
        return Math.max(1e6, sum(member -> (double) (member.lastNanos - member.firstNanos)) / members.size());
    }

    /** The keys that say how many they are, where, and how they walk. */
    List<String> keys() {
        List<String> keys = new ArrayList<>();
        if (comesAndGoes()) {
            LongSummaryStatistics joins =
                    members.stream().mapToLong(member -> member.firstNanos).summaryStatistics();
            double perSecond = Math.min(2000, (members.size() - 1) * 1e9 / (joins.getMax() - joins.getMin()));
            keys.add("arrivals: "
                    + (perSecond >= 1
                            ? Literals.decimal(perSecond, 2) + "/s"
                            : Literals.decimal(perSecond * 3600, 2) + "/h"));
            keys.add("stay: " + Wording.time(Math.round(stayNanos())));
        } else {
            keys.add("participants: " + members.size());
        }
        DoubleSummaryStatistics x = extent(member -> member.start().x(), member -> member.x);
        DoubleSummaryStatistics z = extent(member -> member.start().z(), member -> member.z);
        Vec3 center = new Vec3(
                (float) (x.getMin() + x.getMax()) / 2, model.start().y(), (float) (z.getMin() + z.getMax()) / 2);
        double side = Math.max(x.getMax() - x.getMin(), z.getMax() - z.getMin());
        boolean walks = isCrowd() && model.traits().walks();
        keys.add("center: [" + Literals.point(center).replace(",", ", ") + "]");
        keys.add("area: " + within(walks ? 1 : 0, side, 100_000));
        double seconds = Math.max(1e-3, sum(member -> member.stepNanos / 1e9));
        keys.add("speed: " + (walks ? within(0.01, sum(member -> member.metres) / seconds, 1000) : "0"));
        if (walks) {
            // Pauses between walks count, so that the crowd sends as many movements as it did.
            double active = Math.max(1e-3, sum(member -> (member.movedNanos - member.firstMovedNanos) / 1e9));
            keys.add("rate: " + within(0.1, sum(member -> member.x.getCount() - 1.0) / active, 100));
        }
        return keys;
    }

    private DoubleSummaryStatistics extent(
            ToDoubleFunction<Habits> start, Function<Habits, DoubleSummaryStatistics> walked) {
        DoubleSummaryStatistics all = members.stream().mapToDouble(start).summaryStatistics();
        if (isCrowd()) {
            members.stream().map(walked).forEach(all::combine);
        }
        return all;
    }

    private double sum(ToDoubleFunction<Habits> value) {
        return members.stream().mapToDouble(value).sum();
    }

    private static String within(double least, double value, double most) {
        return Literals.decimal(Math.max(least, Math.min(value, most)), 2);
    }
}
