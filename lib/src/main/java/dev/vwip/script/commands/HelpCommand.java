package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.script.Tone;
import dev.vwip.script.render.TextTable;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Signature;
import dev.vwip.script.syntax.ValueType;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code help} command. */
final class HelpCommand {
    private static final int WIDTH = 80;
    private static final Param<String> TOPIC =
            Param.argument(ValueType.COMMAND).optional().repeated();

    private static final String SYNTAX = """
            Words     "two words" takes variables, \\" and \\$; 'two words' takes nothing.
                      JSON needs no quotes: --set data={"a": [1, $x]}. # starts a comment.
            Values    A point is 3,0,-1.5 (Y is up). A time is 200ms, 1.5s, 2m or 1h.
            Objects   A name, me, an id, or the first 8 digits of one.
            Variables $x or ${x}; $me is the participant's name, and $i counts rounds.
            Sums      $(x * 2 + 1), with + - * / % and round, floor, sin and cos.
            Chance    $(random(A,B)), $(randint(A,B)), $(pick("a","b")), $(point(SIDE)).
            Blocks    A { at the end of a line, and a } on a line of its own.
            Branches  An if's block may end with } else {, or with } else if ...
            Handlers  on say, act, interact: $from, $id, $at, $text, $action, $target.
                      on appear, change, disappear: $name, $id, $at, $type.
                      $(json(text)) quotes any text for use in JSON.
            Jobs      A & after a command or a } runs it in the background.
            """;

    static final Command COMMAND = Command.instant(
            signature(
                    "help",
                    "List the commands, or explain one; 'help syntax' explains the language.",
                    "help inject",
                    TOPIC),
            HelpCommand::show);

    private HelpCommand() {}

    private static void show(Call call) {
        String topic = call.text(TOPIC);
        if (topic.isEmpty()) {
            overview(call);
        } else if (topic.equals("syntax")) {
            SYNTAX.lines().forEach(call::print);
        } else if (CommandCatalog.GRAMMAR.family(topic).isEmpty()) {
            throw CommandCatalog.GRAMMAR.unknown(topic);
        } else {
            CommandCatalog.GRAMMAR.family(topic).forEach(command -> explain(call, command));
        }
    }

    private static void overview(Call call) {
        for (CommandCatalog.Group group : CommandCatalog.GROUPS) {
            call.print(Tone.HEADING, group.title());
            call.print("  "
                    + group.commands().stream()
                            .map(command -> command.signature().name())
                            .collect(Collectors.joining(", ")));
        }
        call.print("'help COMMAND' explains one, and 'help syntax' the language.");
    }

    private static void explain(Call call, Signature command) {
        call.print(Tone.HEADING, command.usage());
        Pattern.compile("\\S.{0," + (WIDTH - 4) + "}(?= |$)")
                .matcher(command.summary())
                .results()
                .forEach(line -> call.print("  " + line.group()));
        TextTable.lines(command.options().stream()
                        .map(option -> List.of(option.form() + (option.repeats() ? "..." : ""), option.help()))
                        .toList())
                .forEach(line -> call.print("    " + line));
        ("  Example: " + command.example().replace("\n", "\n           "))
                .lines()
                .forEach(call::print);
    }
}
