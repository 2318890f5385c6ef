package dev.vwip.script.syntax;

import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Matches the words of a line with a command's parameters. It takes any line, so that completion can use it too. */
public final class ArgumentBinder {
    /** A word and the parameter that it is a value of; none for an option's name or a word too many. */
    public record Bound(Word word, @Nullable Param<?> param) {}

    public final Signature command;
    public final List<Bound> bound = new ArrayList<>();
    private final List<Word> words;
    private final Deque<Param<?>> positions;
    private @Nullable Param<?> awaitingValue;
    private @Nullable String mistake;
    private int at;

    public ArgumentBinder(Signature command, List<Word> words) {
        this.command = command;
        this.words = words;
        positions = new ArrayDeque<>(command.arguments());
        for (at = command.name().contains(" ") ? 2 : 1; at < words.size() && !startsBody(words.get(at)); at++) {
            bind(words.get(at));
        }
    }

    /** The words of the command that follows this one's arguments. */
    public List<Word> rest() {
        return words.subList(at, words.size());
    }

    /** What one more word would be a value of. */
    public Optional<Param<?>> next() {
        return Optional.<Param<?>>ofNullable(awaitingValue).or(() -> Optional.ofNullable(positions.peek()));
    }

    private boolean startsBody(Word word) {
        if (command.body() == Signature.Body.NONE || awaitingValue != null || word.isOption()) {
            return false;
        }
        return positions.isEmpty()
                || (!positions.peek().required() && word.keyword().matches("[\\p{L}{][^=<>]*"));
    }

    private void bind(Word word) {
        if (word.isOption()) {
            requireNoValueAwaited();
            Param<?> option = command.option(word.keyword()).orElse(null);
            if (option == null) {
                note(command.name() + " has no option " + word.keyword()
                        + NearMiss.hint(
                                word.keyword(),
                                command.options().stream().map(Param::name).toList()));
            }
            awaitingValue = option == null || option.isFlag() ? null : option;
            bound.add(new Bound(word, awaitingValue == null ? option : null));
        } else {
            bound.add(new Bound(word, awaitingValue != null ? awaitingValue : position(word)));
            awaitingValue = null;
        }
    }

    private @Nullable Param<?> position(Word word) {
        Param<?> param = word.keyword().equals("{") ? null : positions.peek();
        if (param == null) {
            note("unexpected '" + word.literal().orElse("$...") + "'; usage: " + command.usage());
        } else if (!param.repeats()) {
            positions.remove();
        }
        return param;
    }

    private void requireNoValueAwaited() {
        if (awaitingValue != null) {
            note(awaitingValue.name() + " needs a value: " + awaitingValue.form());
        }
    }

    private void note(String problem) {
        mistake = mistake == null ? problem : mistake;
    }

    /** The checked arguments. A bad value is reported first, since it often explains the words after it. */
    List<Statement.Argument> arguments() {
        List<Statement.Argument> arguments = new ArrayList<>();
        for (Bound value : bound) {
            if (value.param() != null) {
                arguments.add(Statement.Argument.of(value.param(), value.word()));
            } else if (command.option(value.word().keyword()).isEmpty()) {
                break;
            }
        }
        requireNoValueAwaited();
        command.params().forEach(this::checkCount);
        if (mistake != null) {
            throw new BadInputException(mistake);
        }
        return List.copyOf(arguments);
    }

    private void checkCount(Param<?> param) {
        long count = bound.stream().filter(value -> param.equals(value.param())).count();
        if (count == 0 && param.required()) {
            note(command.name() + " needs " + param.form() + "; usage: " + command.usage());
        } else if (count > 1 && !param.repeats()) {
            note(param.name() + " is given twice");
        }
    }
}
