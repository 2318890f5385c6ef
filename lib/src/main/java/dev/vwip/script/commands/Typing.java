package dev.vwip.script.commands;

import dev.vwip.script.syntax.ArgumentBinder;
import dev.vwip.script.syntax.Lexer;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Signature;
import dev.vwip.script.syntax.StatementParser;
import dev.vwip.script.syntax.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a line editor needs to know about a line that is being typed. No line makes it fail. */
public final class Typing {
    /** What a word is. */
    public enum Role {
        COMMAND,
        OPTION,
        /** A word with quotes, JSON or variables. */
        QUOTED,
        PLAIN,
        /** A command or an option that does not exist, and that no more typing would make. */
        UNKNOWN
    }

    /** A word, from {@code start} to before {@code end}. */
    public record Span(int start, int end, Role role) {}

    private Typing() {}

    /** How many more blocks a line opens than it closes: -1, 0 or 1. */
    public static int blocksOpened(String line) {
        return StatementParser.blocksOpened(line);
    }

    /** The words of a line. What follows the last one is space or a comment. */
    public static List<Span> spans(String line) {
        List<Span> spans = new ArrayList<>();
        List<Word> rest = Lexer.splitUnfinished(line);
        if (StatementParser.startsElse(rest)) {
            spans.add(span(rest.get(0), Role.PLAIN));
            spans.add(span(rest.get(1), Role.COMMAND));
            rest = rest.subList(2, rest.size());
        }
        while (!rest.isEmpty()) {
            rest = addCommand(rest, line.length(), spans);
        }
        return spans;
    }

    private static List<Word> addCommand(List<Word> words, int lineLength, List<Span> spans) {
        Optional<Signature> command = CommandCatalog.GRAMMAR.named(words);
        if (command.isEmpty()) {
            String typed = words.stream().map(Word::keyword).collect(Collectors.joining(" "));
            boolean hopeful = typed.matches("[{}]( &)?")
                    || "} else".startsWith(typed)
                    || CommandCatalog.GRAMMAR.commands().stream()
                            .anyMatch(known -> known.name().startsWith(typed));
            spans.add(span(words.get(0), hopeful ? Role.PLAIN : Role.UNKNOWN));
            words.stream().skip(1).forEach(word -> spans.add(span(word, Role.PLAIN)));
            return List.of();
        }
        ArgumentBinder binder = new ArgumentBinder(command.get(), words);
        words.stream()
                .limit(command.get().name().contains(" ") ? 2 : 1)
                .forEach(word -> spans.add(span(word, Role.COMMAND)));
        binder.bound.forEach(bound -> spans.add(span(bound.word(), role(command.get(), bound.word(), lineLength))));
        return binder.rest();
    }

    private static Role role(Signature command, Word word, int lineLength) {
        if (!word.isOption()) {
            return word.bare() ? Role.PLAIN : Role.QUOTED;
        }
        boolean known = command.options().stream()
                .map(Param::name)
                .anyMatch(name ->
                        word.end() == lineLength ? name.startsWith(word.keyword()) : name.equals(word.keyword()));
        return known ? Role.OPTION : Role.UNKNOWN;
    }

    private static Span span(Word word, Role role) {
        return new Span(word.start(), word.end(), role);
    }
}
