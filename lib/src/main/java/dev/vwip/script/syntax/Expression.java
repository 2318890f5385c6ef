package dev.vwip.script.syntax;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A part of a word. Every value is text, which arithmetic reads as a number. */
public sealed interface Expression {
    String value(Scope scope);

    /** The names of the variables that it reads. */
    default Stream<String> variables() {
        return Stream.empty();
    }

    /** What an expression can read. */
    interface Scope {
        String variable(String name);

        RandomGenerator random();
    }

    record Text(String text) implements Expression {
        @Override
        public String value(Scope scope) {
            return text;
        }
    }

    record Variable(String name) implements Expression {
        @Override
        public String value(Scope scope) {
            return scope.variable(name);
        }

        @Override
        public Stream<String> variables() {
            return Stream.of(name);
        }
    }

    record Applied(Operation operation, List<Expression> operands) implements Expression {
        @Override
        public String value(Scope scope) {
            return operation.apply(
                    operands.stream().map(operand -> operand.value(scope)).toList(), scope.random());
        }

        @Override
        public Stream<String> variables() {
            return operands.stream().flatMap(Expression::variables);
        }
    }
}
