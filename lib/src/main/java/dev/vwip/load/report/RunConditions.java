package dev.vwip.load.report;

import dev.vwip.load.Impairment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a run was.
 *
 * @param extended whether the bubble and the participants spoke the extension
 * @param seconds the measured time
 * @param groups what each group was, in words that differ if it does; empty in a result of release 1
 * @param gatewayGroups the groups that came through a gateway
 * @param lostThreshold the one that stopped the run early, or empty
 * @param lateSeconds how long after the moment that it was given it began
 * @param shardDifferences how the shards that were merged are not the same test
 */
public record RunConditions(
        String scenario,
        String url,
        boolean extended,
        Impairment impairment,
        Instant started,
        double seconds,
        boolean interrupted,
        Map<String, String> groups,
        Set<String> gatewayGroups,
        String lostThreshold,
        double lateSeconds,
        List<String> shardDifferences) {
    static final int MAX_DIFFERENCES = 20;

    /** Runs whose lengths differ by more than this share are not the same test. */
    private static final double LENGTH_TOLERANCE = 0.1;

    /** Something that makes two runs different tests, and what it is in each. */
    record Difference(String what, String first, String second) {}

    /** The address is left out, since a bubble under test moves from port to port. */
    List<Difference> differences(RunConditions other, Collection<String> groupNames) {
        List<Difference> all = new ArrayList<>();
        all.add(new Difference("the scenario", "'" + scenario + "'", "'" + other.scenario + "'"));
        all.add(new Difference("the protocol", protocol(), other.protocol()));
        all.add(new Difference("the network", ReportTables.path(impairment), ReportTables.path(other.impairment)));
        if (Math.abs(other.seconds - seconds) > LENGTH_TOLERANCE * seconds) {
            all.add(new Difference(
                    "the measured time", FigureText.figure(seconds) + " s", FigureText.figure(other.seconds) + " s"));
        }
        groupNames.forEach(name -> all.add(new Difference("the group '" + name + "'", setup(name), other.setup(name))));
        all.removeIf(difference -> difference.first().equals(difference.second()));
        return all;
    }

    private String protocol() {
        return url.replaceFirst("(?s)://.*", "") + (extended ? "" : " (plain)");
    }

    private String setup(String group) {
        return "(" + groups.getOrDefault(group, "absent") + ")";
    }

    /** This run and one that went on beside it, as one. */
    RunConditions alongside(RunConditions other) {
        // A shard has no record of a group that is too small to reach it.
        List<String> shared = groups.keySet().stream()
                .filter(other.groups::containsKey)
                .sorted()
                .toList();
        Stream<String> differences = differences(other, shared).stream()
                .map(found -> found.what() + " is " + found.first() + " in one, and " + found.second() + " in another");
        Map<String, String> allGroups = new TreeMap<>(other.groups);
        allGroups.putAll(groups);
        Set<String> allGatewayGroups = new TreeSet<>(gatewayGroups);
        allGatewayGroups.addAll(other.gatewayGroups);
        return new RunConditions(
                scenario,
                url,
                extended && other.extended,
                impairment,
                started.isBefore(other.started) ? started : other.started,
                Math.max(seconds, other.seconds),
                interrupted || other.interrupted,
                allGroups,
                allGatewayGroups,
                lostThreshold.isEmpty() ? other.lostThreshold : lostThreshold,
                Math.max(lateSeconds, other.lateSeconds),
                Stream.of(shardDifferences.stream(), other.shardDifferences.stream(), differences)
                        .flatMap(some -> some)
                        .distinct()
                        .limit(MAX_DIFFERENCES)
                        .toList());
    }
}
