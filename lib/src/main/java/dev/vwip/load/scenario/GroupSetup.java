package dev.vwip.load.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vwip.io.text.Plural;
import dev.vwip.load.Group;
import dev.vwip.load.Scenario;
import dev.vwip.load.Stage;
import dev.vwip.load.Visits;
import dev.vwip.table.Table;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Says what a scenario's groups are, in words that differ where two runs of a group are not the same test. */
public final class GroupSetup {
    private GroupSetup() {}

    public static Map<String, String> of(Scenario scenario) {
        Map<String, String> setups = new TreeMap<>();
        scenario.groups().forEach(group -> setups.put(group.name(), of(group, scenario.stages())));
        return setups;
    }

    private static String of(Group group, List<Stage> stages) {
        Visits visits = group.visits();
        List<String> words = new ArrayList<>();
        words.add(
                visits == null
                        ? Plural.counted(group.participants(), "participant")
                        : brief(visits.perSecond()) + " arrivals a second for "
                                + brief(visits.shortestStay().toMillis() / 1e3) + " to "
                                + brief(visits.longestStay().toMillis() / 1e3) + " s");
        words.add(brief(group.speed()) + " m/s at " + brief(group.rate()) + " Hz in " + brief(group.area()) + " m");
        if (!group.url().isEmpty()) {
            words.add("by " + BubbleUrl.parse(group.url()).scheme());
        }
        words.add("checksum " + checksum(group, stages));
        return String.join(", ", words);
    }

    /** Of its place, stages, script, schema and values. Variables and data are left out, since they may hold passwords and addresses. */
    private static String checksum(Group group, List<Stage> stages) {
        Table schema = group.persona().schema();
        CRC32 sum = new CRC32();
        Stream.of(
                        group.center().x(),
                        group.center().y(),
                        group.center().z(),
                        stages.stream().map(Stage::target).toList(),
                        String.valueOf(group.script()),
                        schema == null ? "" : schema.fingerprint(),
                        new TreeMap<>(group.persona().values()))
                .forEach(part -> sum.update((part + "\n").getBytes(UTF_8)));
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }

    private static String brief(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(6))
                .stripTrailingZeros()
                .toPlainString();
    }
}
