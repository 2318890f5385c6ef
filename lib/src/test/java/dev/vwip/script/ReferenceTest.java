package dev.vwip.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vwip.script.attributes.AttributeOptions;
import dev.vwip.script.commands.CommandCatalog;
import dev.vwip.script.syntax.Signature;
import dev.vwip.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds the command reference in docs/reference/shell.md to the commands. */
class ReferenceTest {
    @Test
    void thePageHasEveryCommandAndOption() throws IOException {
        String page = Files.readString(TestFiles.ROOT.resolve("docs/reference/shell.md"));
        CommandCatalog.GRAMMAR.commands().forEach(command -> assertThat(page).contains(row(command)));
        AttributeOptions.OPTIONS.forEach(
                option -> assertThat(page).contains("| `" + option.form() + "` | " + option.help() + " |"));
    }

    @Test
    void everyExampleParses() {
        CommandCatalog.GRAMMAR
                .commands()
                .forEach(command -> assertThat(
                                SimulatedHost.parse(command.example().replace("door-", "../versions/door-")).statements)
                        .extracting(statement -> statement.command().name())
                        .containsExactly(command.name().equals("weight") ? "choose" : command.name()));
    }

    static String row(Signature command) {
        boolean shared = command.options().containsAll(AttributeOptions.OPTIONS);
        String options = command.options().stream()
                .filter(option -> !shared || !AttributeOptions.OPTIONS.contains(option))
                .map(option -> "<br>`" + option.form() + "` " + option.help())
                .collect(Collectors.joining());
        return "| `" + command.usage() + "` | " + command.summary() + options
                + (shared ? "<br>and the object options" : "") + " |";
    }
}
