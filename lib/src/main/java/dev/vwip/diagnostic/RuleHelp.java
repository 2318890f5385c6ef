package dev.vwip.diagnostic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;

/** What a rule finds, and what to do about it. */
record RuleHelp(String description, String advice) {
    /** Those of every rule that vwip reports, by name. */
    static Map<String, RuleHelp> load() throws IOException {
        try (InputStream in = Objects.requireNonNull(RuleHelp.class.getResourceAsStream("rules.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .map(line -> line.split(" \\| ", 3))
                    .collect(toMap(columns -> columns[0], columns -> new RuleHelp(columns[1], columns[2])));
        }
    }
}
