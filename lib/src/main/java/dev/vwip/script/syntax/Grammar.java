package dev.vwip.script.syntax;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The commands that a line may start with, and what to say of one that is not among them. */
public final class Grammar {
    /** Other names that people type out of habit. */
    private static final Map<String, String> ALIASES =
            Map.of("exit", "quit", "ls", "objects", "who", "participants", "sleep", "wait", "?", "help");

    /** What people try first, where that is no slip of the fingers. */
    private static final Map<String, String> SYNONYMS = Map.of(
            "list", "objects", "set", "let", "print", "echo", "hand", "handover", "meta", "metadata", "end", "}");

    private final Map<String, Signature> byName = new TreeMap<>();

    public Grammar(List<Signature> commands) {
        commands.forEach(command -> byName.put(command.name(), command));
    }

    /** In the order of their names. */
    public List<Signature> commands() {
        return List.copyOf(byName.values());
    }

    /** The command that a line starts with, whose name has one word or two. */
    public Optional<Signature> named(List<Word> words) {
        String first = words.get(0).keyword();
        return Optional.ofNullable(
                        words.size() > 1 ? byName.get(first + " " + words.get(1).keyword()) : null)
                .or(() -> Optional.ofNullable(byName.get(ALIASES.getOrDefault(first, first))));
    }

    /** The commands whose names start with this word. */
    public List<Signature> family(String word) {
        return byName.values().stream()
                .filter(command -> (command.name() + " ").startsWith(word + " "))
                .toList();
    }

    public List<String> firstWords() {
        return byName.keySet().stream()
                .map(name -> name.replaceFirst(" .*", ""))
                .distinct()
                .toList();
    }

    public BadInputException unknown(List<Word> words) {
        return words.get(0).bare()
                ? unknown(words.get(0).keyword())
                : new BadInputException("a command's name takes no quotes or variables");
    }

    public BadInputException unknown(String typed) {
        if (typed.equals("else")) {
            return new BadInputException("else follows the } of an if's block, on the same line: } else {");
        }
        List<String> family = family(typed).stream().map(Signature::name).toList();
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
