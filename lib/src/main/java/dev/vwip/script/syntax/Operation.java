package dev.vwip.script.syntax;

import static dev.vwip.io.text.Plural.counted;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.vwip.diagnostic.spelling.NearMiss;
import dev.vwip.io.BadInputException;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The operators and functions of {@code $(...)}. */
enum Operation {
    ADD("+", 2),
    SUBTRACT("-", 2),
    MULTIPLY("*", 2),
    DIVIDE("/", 2),
    REMAINDER("%", 2),
    RANDOM("random", 2),
    RANDINT("randint", 2),
    PICK("pick", -1),
    POINT("point", 1),
    ROUND("round", 1),
    FLOOR("floor", 1),
    SIN("sin", 1),
    COS("cos", 1),
    JSON("json", 1);

    private final String word;

    /** Negative for any number of them. */
    private final int operands;

    Operation(String word, int operands) {
        this.word = word;
        this.operands = operands;
    }

    static Expression call(String word, List<Expression> operands) {
        Operation operation = Stream.of(values())
                .filter(known -> known.word.equals(word))
                .findFirst()
                .orElseThrow(() -> new BadInputException("there is no function '" + word + "'"
                        + NearMiss.hint(
                                word,
                                Stream.of(values()).map(known -> known.word).toList())));
        if (operation.operands >= 0 && operation.operands != operands.size()) {
            throw new BadInputException(
                    word + " takes " + counted(operation.operands, "value") + ", not " + operands.size());
        }
        return new Expression.Applied(operation, List.copyOf(operands));
    }

    String apply(List<String> values, RandomGenerator random) {
        if (this == PICK) {
            return values.get(random.nextInt(values.size()));
        }
        if (this == JSON) {
            return TextNode.valueOf(values.get(0)).toString();
        }
        double a = ValueType.number(values.get(0));
        double b = operands == 2 ? ValueType.number(values.get(1)) : 0;
        return this == POINT
                ? text(between(-a / 2, a / 2, random)) + ",0," + text(between(-a / 2, a / 2, random))
                : text(calculate(a, b, random));
    }

    private double calculate(double a, double b, RandomGenerator random) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case RANDOM -> between(a, b, random);
            case RANDINT -> Math.floor(Math.min(a, b) + random.nextDouble() * (Math.abs(b - a) + 1));
            case ROUND -> Math.floor(a + 0.5);
            case FLOOR -> Math.floor(a);
            case SIN -> StrictMath.sin(Math.toRadians(a));
            case COS -> StrictMath.cos(Math.toRadians(a));
            case PICK, POINT, JSON -> throw new IllegalStateException(word + " gives no number");
        };
    }

    /** To a thousandth, which reads well and is a millimetre. */
    private static double between(double a, double b, RandomGenerator random) {
        return Math.rint((a + random.nextDouble() * (b - a)) * 1000) / 1000;
    }

    private String text(double value) {
        if (!Double.isFinite(value)) {
            throw new BadInputException("'" + word + "' gives no finite number here");
        }
        return Literals.decimal(value, 9);
    }
}
