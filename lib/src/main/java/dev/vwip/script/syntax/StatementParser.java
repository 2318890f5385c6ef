package dev.vwip.script.syntax;

import dev.vwip.io.BadInputException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns lines into statements. */
public final class StatementParser {
    static final int MAX_DEPTH = 32;

    private final Grammar grammar;
    private final Iterator<String> lines;
    private final ScriptSource source;
    private int number;
    private boolean closedIntoBackground;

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
        return words.get(0).keyword().equals("}") ? -1 : endsWith(words, "{") ? 1 : 0;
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
        if (words.size() > (closedIntoBackground ? 2 : 1)) {
            throw new BadInputException("only & may follow }");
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
        Signature command = grammar.named(words).orElseThrow(() -> grammar.unknown(words));
        ArgumentBinder binder = new ArgumentBinder(command, words);
        List<Statement.Argument> arguments = binder.arguments();
        List<Statement> body = body(place, command, text, binder.rest(), depth + 1);
        Statement statement = new Statement(place, command, arguments, body, false, text);
        place.check(() -> command.check().accept(statement));
        return statement;
    }

    private List<Statement> body(SourceLine place, Signature command, String text, List<Word> rest, int depth) {
        if (rest.isEmpty()) {
            if (command.body() == Signature.Body.REQUIRED) {
                throw new BadInputException(command.name() + " needs a command, or { to start a block");
            }
            return List.of();
        }
        if (rest.size() > 1 || !endsWith(rest, "{")) {
            return List.of(statement(text, rest, depth));
        }
        List<Statement> block = block(place, depth);
        if (block.isEmpty()) {
            throw place.blame("this block is empty");
        }
        return block;
    }
}
