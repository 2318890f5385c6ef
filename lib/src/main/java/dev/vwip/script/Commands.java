package dev.vwip.script;

import dev.vwip.diagnostic.NearMiss;
import dev.vwip.io.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Every command of the language. */
final class Commands {
    /** Commands that help lists together. */
    record Group(String title, List<Command> commands) {}

    static final List<Group> GROUPS = List.of(
            new Group("Objects", ObjectCommands.ALL),
            new Group("Moving", MoveCommands.ALL),
            new Group("Talking", TalkCommands.ALL),
            new Group("Looking", ViewCommands.ALL),
            new Group("Participants", CastCommands.ALL),
            new Group("The bubble", BubbleCommands.ALL),
            new Group("Schemas and assets", FileCommands.ALL),
            new Group("Scripting", FlowCommands.ALL),
            new Group("Jobs and the shell", SessionCommands.ALL));

    static final Map<String, Command> BY_NAME = GROUPS.stream()
            .flatMap(group -> group.commands().stream())
            .collect(Collectors.toMap(Command::name, command -> command, (a, b) -> a, TreeMap::new));

    /** Other names that people type out of habit. */
    private static final Map<String, String> ALIASES =
            Map.of("exit", "quit", "ls", "objects", "who", "participants", "sleep", "wait", "?", "help");

    /** What people try first, where that is no slip of the fingers. */
    private static final Map<String, String> SYNONYMS = Map.of(
            "list", "objects", "set", "let", "print", "echo", "hand", "handover", "meta", "metadata", "end", "}");

    private Commands() {}

    /** The command that a line starts with, whose name has one word or two. */
    static Optional<Command> named(List<Word> words) {
        String first = words.get(0).keyword();
        return Optional.ofNullable(BY_NAME.get(ALIASES.getOrDefault(first, first)))
                .or(() -> Optional.ofNullable(
                        words.size() > 1
                                ? BY_NAME.get(first + " " + words.get(1).keyword())
                                : null));
    }

    /** The commands whose names start with this word. */
    static List<Command> family(String word) {
        return BY_NAME.values().stream()
                .filter(command -> (command.name() + " ").startsWith(word + " "))
                .toList();
    }

    static List<String> firstWords() {
        return BY_NAME.keySet().stream()
                .map(name -> name.replaceFirst(" .*", ""))
                .distinct()
                .toList();
    }

    static BadInputException unknown(List<Word> words) {
        return words.get(0).bare()
                ? unknown(words.get(0).keyword())
                : new BadInputException("a command's name takes no quotes or variables");
    }

    static BadInputException unknown(String typed) {
        List<String> family = family(typed).stream().map(Command::name).toList();
        if (!family.isEmpty()) {
            return new BadInputException("use one of: " + String.join(", ", family));
        }
        String hint = SYNONYMS.containsKey(typed)
                ? "; did you mean '" + SYNONYMS.get(typed) + "'?"
                : NearMiss.hint(typed, firstWords());
        return new BadInputException(
                "there is no command '" + typed + "'" + (hint.isEmpty() ? "; 'help' lists them" : hint));
    }
}
