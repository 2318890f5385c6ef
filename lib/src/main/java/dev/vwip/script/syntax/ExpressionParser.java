package dev.vwip.script.syntax;

import dev.vwip.io.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code $name}, <code>${name}</code> or {@code $(expression)} from within a line. */
final class ExpressionParser {
    static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*+");

    private static final Pattern CONSTANT = Pattern.compile("(\\d++(?:\\.\\d++)?+)|\"[^\"]*+\"|'[^']*+'");
    private static final int MAX_TERMS = 100;

    private final String line;
    private int at;
    private int terms;

    ExpressionParser(String line, int at) {
        this.line = line;
        this.at = at;
    }

    /** Any other dollar sign, such as a price's, is itself. */
    static boolean startsAt(String line, int at) {
        return line.charAt(at) == '$'
                && at + 1 < line.length()
                && (Character.isLetter(line.charAt(at + 1)) || "_({".indexOf(line.charAt(at + 1)) >= 0);
    }

    int position() {
        return at;
    }

    Expression substitution() {
        at++;
        if (take("(")) {
            return closed(sum(), ")");
        }
        return take("{") ? closed(new Expression.Variable(name()), "}") : new Expression.Variable(name());
    }

    private Expression sum() {
        return chain("+-", () -> chain("*/%", this::term));
    }

    private Expression chain(String operators, Supplier<Expression> operand) {
        Expression left = operand.get();
        while (take(operators)) {
            String operator = line.substring(at - 1, at);
            left = Operation.call(operator, List.of(left, operand.get()));
        }
        return left;
    }

    private Expression term() {
        if (++terms > MAX_TERMS) {
            throw new BadInputException("an expression may have " + MAX_TERMS + " terms at most");
        }
        if (take("-")) {
            return Operation.call("-", List.of(new Expression.Text("0"), term()));
        }
        if (take("(")) {
            return closed(sum(), ")");
        }
        if (at < line.length() && startsAt(line, at)) {
            return substitution();
        }
        Matcher constant = CONSTANT.matcher(line).region(at, line.length());
        if (!constant.lookingAt()) {
            return variableOrCall();
        }
        at = constant.end();
        return new Expression.Text(
                constant.group(1) != null ? constant.group() : line.substring(constant.start() + 1, at - 1));
    }

    private Expression variableOrCall() {
        String name = name();
        if (!take("(")) {
            return new Expression.Variable(name);
        }
        List<Expression> operands = new ArrayList<>();
        do {
            operands.add(sum());
        } while (take(","));
        return closed(Operation.call(name, operands), ")");
    }

    private String name() {
        Matcher name = NAME.matcher(line).region(at, line.length());
        if (!name.lookingAt()) {
            throw expected("a name or a value");
        }
        at = name.end();
        return name.group();
    }

    private Expression closed(Expression inside, String bracket) {
        if (!take(bracket)) {
            throw expected("'" + bracket + "'");
        }
        return inside;
    }

    private boolean take(String anyOf) {
        while (at < line.length() && Lexer.isSpace(line.charAt(at))) {
            at++;
        }
        boolean found = at < line.length() && anyOf.indexOf(line.charAt(at)) >= 0;
        at += found ? 1 : 0;
        return found;
    }

    private BadInputException expected(String what) {
        return new BadInputException("expected " + what + " at column " + (at + 1));
    }
}
