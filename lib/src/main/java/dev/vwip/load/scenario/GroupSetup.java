package dev.vwip.load.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vwip.io.text.Plural;
import dev.vwip.load.Group;
import dev.vwip.load.Persona;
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
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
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
        if (group.erratic()) {
            words.add("erratic");
        }
        if (!group.url().isEmpty()) {
            words.add("by " + BubbleUrl.parse(group.url()).scheme());
        }
        words.add("checksum " + checksum(group, stages));
        return String.join(", ", words) + inputs(group);
    }

    /** Checksums of the variables and of the columns that the group acts on. */
    private static String inputs(Group group) {
        Persona persona = group.persona();
        Set<String> columns =
                persona.rows().isEmpty() ? Set.of() : persona.rows().get(0).keySet();
        List<String> used = variablesUsed(group);
        List<String> shared = used.stream()
                .filter(name -> persona.variables().containsKey(name) && !columns.contains(name))
                .toList();
        return input("variables", shared, List.of(persona.variables()))
                + input("data", used.stream().filter(columns::contains).toList(), persona.rows());
    }

    private static String input(String what, List<String> names, List<Map<String, String>> rows) {
        return names.isEmpty()
                ? ""
                : ", " + what + " "
                        + checksum(rows.stream().flatMap(row -> names.stream().map(row::get)));
    }

    /** Accounts and addresses do not make another test, and a result must tell nothing of a password. */
    private static List<String> variablesUsed(Group group) {
        Persona persona = group.persona();
        Set<String> names =
                new TreeSet<>(group.script() == null ? Set.of() : group.script().variables());
        Stream.concat(
                        Stream.of(persona.avatarName()),
                        persona.values().values().stream().flatMap(GroupSetup::texts))
                .flatMap(Variables::usedIn)
                .forEach(names::add);
        Variables.usedIn(persona.secret()).forEach(secret -> names.removeIf(secret::equalsIgnoreCase));
        return List.copyOf(names);
    }

    private static Stream<String> texts(JsonNode value) {
        return value.isContainerNode() ? value.valueStream().flatMap(GroupSetup::texts) : Stream.of(value.asText());
    }

    /** Of its place, stages, script, schema and values. */
    private static String checksum(Group group, List<Stage> stages) {
        Table schema = group.persona().schema();
        return checksum(Stream.of(
                group.center().x(),
                group.center().y(),
                group.center().z(),
                stages.stream().map(Stage::target).toList(),
                String.valueOf(group.script()),
                schema == null ? "" : schema.fingerprint(),
                new TreeMap<>(group.persona().values())));
    }

    private static String checksum(Stream<?> parts) {
        CRC32 sum = new CRC32();
        parts.forEach(part -> sum.update((part + "\n").getBytes(UTF_8)));
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }

    private static String brief(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(6))
                .stripTrailingZeros()
                .toPlainString();
    }
}
