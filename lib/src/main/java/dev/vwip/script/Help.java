package dev.vwip.script;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code help} command. */
final class Help {
    private static final int WIDTH = 80;
    private static final Param<String> TOPIC =
            Param.argument(Kind.COMMAND).optional().repeated();

    private static final String SYNTAX = """
            Words     "two words" takes variables, \\" and \\$; 'two words' takes nothing.
                      JSON needs no quotes: --set data={"a": [1, $x]}. # starts a comment.
            Values    A point is 3,0,-1.5 (Y is up). A time is 200ms, 1.5s, 2m or 1h.
            Objects   A name, me, an id, or the first 8 digits of one.
            Variables $x or ${x}; $me is the participant's name, and $i counts rounds.
            Sums      $(x * 2 + 1), with + - * / % and round, floor, sin and cos.
            Chance    $(random(A,B)), $(randint(A,B)), $(pick("a","b")), $(point(SIDE)).
            Blocks    A { at the end of a line, and a } on a line of its own.
            Jobs      A & after a command or a } runs it in the background.
            """;

    static final Command COMMAND = Command.instant(
            "help",
            "List the commands, or explain one; 'help syntax' explains the language.",
            "help inject",
            Help::show,
            TOPIC);

    private Help() {}

    private static void show(Call call) {
        String topic = call.text(TOPIC);
        if (topic.isEmpty()) {
            overview(call);
        } else if (topic.equals("syntax")) {
            SYNTAX.lines().forEach(call::print);
        } else if (Commands.family(topic).isEmpty()) {
            throw Commands.unknown(topic);
        } else {
            Commands.family(topic).forEach(command -> explain(call, command));
        }
    }

    private static void overview(Call call) {
        for (Commands.Group group : Commands.GROUPS) {
            call.session.print(Tone.HEADING, group.title());
            call.print("  " + group.commands().stream().map(Command::name).collect(Collectors.joining(", ")));
        }
        call.print("'help COMMAND' explains one, and 'help syntax' the language.");
    }

    private static void explain(Call call, Command command) {
        call.session.print(Tone.HEADING, command.usage());
        Pattern.compile("\\S.{0," + (WIDTH - 4) + "}(?= |$)")
                .matcher(command.summary())
                .results()
                .forEach(line -> call.print("  " + line.group()));
        Texts.columns(command.options().stream()
                        .map(option -> List.of(option.form() + (option.repeats() ? "..." : ""), option.help()))
                        .toList())
                .forEach(line -> call.print("    " + line));
        call.print("  Example: " + command.example());
    }
}
