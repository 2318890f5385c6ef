package dev.vwip.script.syntax;

import dev.vwip.io.BadInputException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns lines into statements. */
public final class StatementParser {
    static final int MAX_DEPTH = 32;

    private final Grammar grammar;
    private final Iterator<String> lines;
    private final ScriptSource source;
    private int number;
    private boolean closedIntoBackground;

    /** The words after the {@code else} that has just closed a block, until its {@code if} takes them. */
    private List<Word> afterElse = List.of();

    /** The line that closed the last block. */
    private String closing = "";

    private StatementParser(Grammar grammar, String text, ScriptSource source, int firstLine) {
        this.lines = text.lines().iterator();
        this.grammar = grammar;
        this.source = source;
        this.number = firstLine - 1;
    }

    public static List<Statement> parse(Grammar grammar, String text, ScriptSource source, int firstLine) {
        StatementParser parser = new StatementParser(grammar, text, source, firstLine);
        try {
            return parser.block(null, 0);
        } catch (BadInputException e) {
            throw new SourceLine(source, parser.number).blame(e);
        }
    }

    /** How many more blocks a line opens than it closes. */
    public static int blocksOpened(String line) {
        List<Word> words = Lexer.splitUnfinished(line);
        if (words.isEmpty()) {
            return 0;
        }
        return (endsWith(words, "{") ? 1 : 0) - (words.get(0).keyword().equals("}") ? 1 : 0);
    }

    /** Whether a line starts with <code>} else</code>. */
    public static boolean startsElse(List<Word> words) {
        return words.size() > 1
                && words.get(0).keyword().equals("}")
                && words.get(1).keyword().equals("else");
    }

    private static boolean endsWith(List<Word> words, String mark) {
        return !words.isEmpty() && words.get(words.size() - 1).keyword().equals(mark);
    }

    private List<Statement> block(@Nullable SourceLine opened, int depth) {
        List<Statement> statements = new ArrayList<>();
        while (lines.hasNext()) {
            number++;
            String line = lines.next();
            List<Word> words = Lexer.split(line);
            if (!words.isEmpty() && words.get(0).keyword().equals("}")) {
                closing = line.strip();
                close(opened, words);
                return List.copyOf(statements);
            } else if (!words.isEmpty()) {
                statements.add(line(line.strip(), words, depth));
            }
        }
        if (opened != null) {
            throw opened.blame("this block has no closing }");
        }
        return List.copyOf(statements);
    }

    private void close(@Nullable SourceLine opened, List<Word> words) {
        if (opened == null) {
            throw new BadInputException("this } closes no block");
        }
        closedIntoBackground = endsWith(words, "&");
        List<Word> rest = words.subList(1, words.size() - (closedIntoBackground ? 1 : 0));
        if (startsElse(words)) {
            afterElse = rest.subList(1, rest.size());
            if (afterElse.isEmpty()) {
                throw new BadInputException("else needs a command, or { to start a block");
            }
        } else if (!rest.isEmpty()) {
            throw new BadInputException("only & may follow }, or else after an if's block");
        }
    }

    private Statement line(String text, List<Word> words, int depth) {
        boolean marked = words.size() > 1 && endsWith(words, "&");
        Statement statement = statement(text, marked ? words.subList(0, words.size() - 1) : words, depth);
        boolean background = marked || closedIntoBackground;
        closedIntoBackground = false;
        return statement.inBackground(background);
    }

    private Statement statement(String text, List<Word> words, int depth) {
        if (depth > MAX_DEPTH) {
            throw new BadInputException("commands may be nested " + MAX_DEPTH + " deep at most");
        }
        SourceLine place = new SourceLine(source, number);
        if (words.size() == 2
                && asksForHelp(words.get(1))
                && grammar.firstWords().contains(words.get(0).keyword())) {
            return help(words.get(0).keyword(), text, depth);
        }
        Signature command = grammar.named(words).orElseThrow(() -> grammar.unknown(words));
        ArgumentBinder binder = new ArgumentBinder(command, words);
        if (binder.bound.stream().anyMatch(bound -> asksForHelp(bound.word()))) {
            return help(command.name(), text, depth);
        }
        List<Statement.Argument> arguments = binder.arguments();
        List<Statement> body = body(place, command, text, binder.rest(), depth + 1);
        Statement statement =
                new Statement(place, command, arguments, body, otherwise(command, depth + 1), false, text);
        place.check(() -> command.check().accept(statement));
        return statement;
    }

    private static boolean asksForHelp(Word word) {
        return word.keyword().equals("--help");
    }

    private Statement help(String topic, String text, int depth) {
        return statement(text, Lexer.split("help " + topic), depth);
    }

    private List<Statement> body(SourceLine place, Signature command, String text, List<Word> rest, int depth) {
        if (command.body() == Signature.Body.TRIAL) {
            if (rest.size() < 2 || !endsWith(rest, "{")) {
                throw new BadInputException(command.name() + " needs a command, and then { to start a block");
            }
            Statement tried = statement(text, rest.subList(0, rest.size() - 1), depth);
            return Stream.concat(Stream.of(tried), filledBlock(place, depth).stream())
                    .toList();
        }
        if (!rest.isEmpty()) {
            return commandOrBlock(place, text, rest, depth);
        }
        if (command.body() == Signature.Body.REQUIRED || command.body() == Signature.Body.BRANCH) {
            throw new BadInputException(command.name() + " needs a command, or { to start a block");
        }
        return List.of();
    }

    private List<Statement> otherwise(Signature command, int depth) {
        List<Word> words = afterElse;
        if (words.isEmpty()) {
            return List.of();
        }
        if (command.body() != Signature.Body.BRANCH && command.body() != Signature.Body.TRIAL) {
            throw new BadInputException("else goes only with if, and this block belongs to " + command.name());
        }
        afterElse = List.of();
        List<Statement> otherwise = commandOrBlock(new SourceLine(source, number), closing, words, depth);
        if (!afterElse.isEmpty()) {
            throw new BadInputException("this if has an else already");
        }
        return otherwise;
    }

    private List<Statement> commandOrBlock(SourceLine place, String text, List<Word> words, int depth) {
        return words.size() == 1 && endsWith(words, "{")
                ? filledBlock(place, depth)
                : List.of(statement(text, words, depth));
    }

    private List<Statement> filledBlock(SourceLine place, int depth) {
        List<Statement> block = block(place, depth);
        if (block.isEmpty()) {
            throw place.blame("this block is empty");
        }
        return block;
    }
}
