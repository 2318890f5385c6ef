package dev.vwip.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.script.commands.CommandCatalog;
import dev.vwip.script.syntax.Signature;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ScriptFuzzerTest {
    private static final List<String> PIECES = List.of(
            "",
            " ",
            "\"",
            "'",
            "\\",
            "$",
            "$(",
            ")",
            "{",
            "}",
            "[",
            "=",
            "--",
            " &",
            "\n",
            "#",
            ",",
            "0",
            "-1",
            "1e99",
            "999999999",
            "me",
            "\0",
            "é");

    @Test
    void survivesSeededDamage() throws IOException {
        Random random = new Random(1);
        List<String> examples = CommandCatalog.GRAMMAR.commands().stream()
                .map(Signature::example)
                .toList();
        int parsed = 0;
        for (int i = 0; i < 1500; i++) {
            StringBuilder line = new StringBuilder(examples.get(random.nextInt(examples.size())));
            int at = random.nextInt(line.length() + 1);
            line.replace(at, at + random.nextInt(3), PIECES.get(random.nextInt(PIECES.size())));
            parsed += ScriptFuzzer.runs("inject crate --text a\n" + line) ? 1 : 0;
        }
        assertThat(parsed).as("mutants that reach the interpreter").isGreaterThan(200);
    }
}
