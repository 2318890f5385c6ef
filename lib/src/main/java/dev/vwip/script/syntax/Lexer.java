package dev.vwip.script.syntax;

import dev.vwip.io.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Splits a line into words. A quote or a JSON bracket is special only at the start of a word or after {@code =}. */
public final class Lexer {
    private static final String CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019";

    private final String line;
    private final List<Word> words = new ArrayList<>();
    private final List<Expression> parts = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private int at;
    private int start;
    private boolean bare;

    private Lexer(String line) {
        this.line = line;
    }

    static List<Word> split(String line) {
        if (line.length() > Word.MAX_LENGTH) {
            throw new BadInputException("a line may have " + Word.MAX_LENGTH + " characters at most");
        }
        if (line.indexOf(0) >= 0) {
            throw new BadInputException("this is not UTF-8 text: it has a zero byte");
        }
        return new Lexer(line).all();
    }

    /** For a line that is still being typed: a word that is not yet whole runs to its end. */
    public static List<Word> splitUnfinished(String line) {
        Lexer lexer = new Lexer(line);
        try {
            return lexer.all();
        } catch (BadInputException e) {
            lexer.at = line.length();
            lexer.bare = false;
            lexer.finishWord();
            return lexer.words;
        }
    }

    static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\ufeff';
    }

    private List<Word> all() {
        while (at < line.length() && !isComment()) {
            if (isSpace(line.charAt(at))) {
                at++;
            } else {
                word();
            }
        }
        return words;
    }

    /** After a command, {@code #ff8800} and {@code #1} are words: a comment there needs a space after its mark. */
    private boolean isComment() {
        return line.charAt(at) == '#' && (words.isEmpty() || at + 1 == line.length() || isSpace(line.charAt(at + 1)));
    }

    private void word() {
        start = at;
        bare = true;
        while (at < line.length() && !isSpace(line.charAt(at))) {
            if (line.charAt(at) == '=' && bare && line.startsWith("--", start)) {
                finishWord();
                start = ++at;
                bare = false;
            } else if (!((at == start || line.charAt(at - 1) == '=') && enclosed())) {
                plainOrVariable();
            }
        }
        finishWord();
    }

    private boolean enclosed() {
        char c = line.charAt(at);
        if (c == '"' || c == '\'') {
            quoted(c);
        } else if ((c == '{' && !opensBlock()) || c == '[') {
            json();
        } else if (CURLY_QUOTES.indexOf(c) >= 0) {
            throw new BadInputException(c + " is a curly quote; use a straight one, \" or '");
        } else {
            return false;
        }
        bare = false;
        return true;
    }

    private boolean opensBlock() {
        int next = at + 1;
        while (next < line.length() && isSpace(line.charAt(next))) {
            next++;
        }
        return next == line.length() || line.charAt(next) == '#';
    }

    private void quoted(char quote) {
        at++;
        while (peek("the closing " + quote + " is missing") != quote) {
            if (quote == '\'') {
                text.append(line.charAt(at++));
            } else if (line.charAt(at) == '\\' && at + 1 < line.length() && "\"\\$".indexOf(line.charAt(at + 1)) >= 0) {
                text.append(line.charAt(at + 1));
                at += 2;
            } else {
                plainOrVariable();
            }
        }
        at++;
    }

    /** Takes everything up to the matching bracket as it is, but for variables outside JSON's strings. */
    private void json() {
        int depth = 0;
        do {
            char c = peek("a bracket is not closed; JSON stays on one line, and a block's { ends its line");
            depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
            if (c == '"') {
                jsonString();
            } else {
                plainOrVariable();
            }
        } while (depth > 0);
    }

    private void jsonString() {
        int from = at++;
        while (peek("the closing \" is missing") != '"') {
            at += line.charAt(at) == '\\' ? 2 : 1;
        }
        text.append(line, from, ++at);
    }

    private void plainOrVariable() {
        if (!ExpressionParser.startsAt(line, at)) {
            text.append(line.charAt(at++));
            return;
        }
        ExpressionParser parser = new ExpressionParser(line, at);
        Expression expression = parser.substitution();
        flushText();
        parts.add(expression);
        at = parser.position();
        bare = false;
    }

    private char peek(String atEnd) {
        if (at >= line.length()) {
            throw new BadInputException(atEnd);
        }
        return line.charAt(at);
    }

    private void flushText() {
        if (!text.isEmpty()) {
            parts.add(new Expression.Text(text.toString()));
            text.setLength(0);
        }
    }

    private void finishWord() {
        flushText();
        words.add(new Word(parts.isEmpty() ? List.of(new Expression.Text("")) : List.copyOf(parts), bare, start, at));
        parts.clear();
    }
}
