package dev.vwip.script.commands;

import static dev.vwip.script.syntax.Param.argument;
import static dev.vwip.script.syntax.Param.flag;
import static dev.vwip.script.syntax.Signature.signature;

import dev.vwip.io.BadInputException;
import dev.vwip.script.render.ObjectText;
import dev.vwip.script.runtime.ActorRegistry;
import dev.vwip.script.runtime.Call;
import dev.vwip.script.runtime.Command;
import dev.vwip.script.syntax.Param;
import dev.vwip.script.syntax.Signature;
import dev.vwip.script.syntax.Statement;
import dev.vwip.script.syntax.ValueType;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The commands that decide what runs. */
final class BranchCommands {
    private static final String ERROR = "error";
    private static final List<String> OPERATORS = List.of("=", "==", "!=", "<", "<=", ">", ">=", "contains");
    private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,100}(\\.\\d{1,100})?");

    private static final Param<String> LEFT = argument(ValueType.text("A"));
    private static final Param<String> OPERATOR =
            argument(new ValueType<>("OPERATOR", String.class, BranchCommands::operator));
    private static final Param<String> RIGHT = argument(ValueType.text("B"));
    private static final Param<Boolean> NOT = flag("--not", "run it if that is not so");
    private static final Param<Double> SHARE = argument(ValueType.between("NUMBER", 0, 1e9));

    private static final Signature CHOOSE = signature(
                    "choose",
                    "Run one of the block's 'weight' lines, drawn at random.",
                    "choose {\n  weight 3 say hello\n  weight 1 act Animate wave\n}")
            .with(Signature.Body.REQUIRED);
    private static final Signature WEIGHT = signature(
                    "weight",
                    "In 'choose', a command or a block whose chance is in proportion to the number.",
                    CHOOSE.example(),
                    SHARE)
            .with(Signature.Body.REQUIRED);

    static final List<Command> ALL = List.of(
            Command.of(
                    signature(
                                    "if",
                                    "Run a command or a block if a comparison holds: = != < <= > >= or contains.",
                                    "if $(randint(1, 6)) > 4 say lucky",
                                    LEFT,
                                    OPERATOR,
                                    RIGHT,
                                    NOT)
                            .with(Signature.Body.BRANCH)
                            .checking(BranchCommands::checkComparison),
                    call -> branch(call, holds(call.get(LEFT), call.get(OPERATOR), call.get(RIGHT)))),
            Command.of(
                    signature(
                                    "if sees",
                                    "Run a command or a block if an object is in view now, and as described.",
                                    "if sees crate health.points<50 say \"it is breaking\"",
                                    ObjectCommands.OBJECT,
                                    ExpectCommand.CONDITIONS,
                                    FindCommand.RANGE,
                                    NOT)
                            .with(Signature.Body.BRANCH),
                    call -> branch(call, sees(call))),
            Command.of(
                    signature(
                                    "if succeeds",
                                    "Try a command, and run the block if it succeeds. After 'else', $error says why it failed.",
                                    "if succeeds interact crate open {\n  say opened\n} else {\n  echo $error\n}")
                            .with(Signature.Body.TRIAL),
                    call -> trial(call, true)),
            Command.of(
                    signature(
                                    "if fails",
                                    "Try a command, and run the block if it fails. $error says why.",
                                    "if fails eject crate {\n  echo $error\n}")
                            .with(Signature.Body.TRIAL),
                    call -> trial(call, false)),
            OnCommand.COMMAND,
            Command.of(CHOOSE, BranchCommands::choose),
            Command.of(WEIGHT, call -> call.task.run(call.statement.body())));

    private BranchCommands() {}

    /** Those that it sets, if it tries a command. */
    static Stream<String> variables(Statement statement) {
        return statement.command().body() == Signature.Body.TRIAL ? Stream.of(ERROR) : Stream.empty();
    }

    /** A {@code choose} holds only {@code weight} lines, and they stand nowhere else. */
    static void checkWeights(List<Statement> script) {
        requireWeights(script, false);
        Statement.withNested(script).forEach(statement -> {
            requireWeights(statement.body(), statement.command().equals(CHOOSE));
            requireWeights(statement.otherwise(), false);
        });
    }

    private static void requireWeights(List<Statement> block, boolean wanted) {
        for (Statement statement : block) {
            if (statement.command().equals(WEIGHT) != wanted) {
                throw statement
                        .line()
                        .blame(
                                wanted
                                        ? "each line of choose starts with weight NUMBER"
                                        : "weight goes only in a block of choose");
            }
        }
    }

    private static String operator(String text) {
        if (!OPERATORS.contains(text)) {
            throw new BadInputException("'" + text + "' is not one of " + String.join(" ", OPERATORS)
                    + "; write if A = B, with spaces, or if sees, if succeeds or if fails");
        }
        return text;
    }

    private static void checkComparison(Statement statement) {
        String operator = statement.constants(OPERATOR).stream()
                .findFirst()
                .orElseThrow(() -> new BadInputException("the operator takes no variables"));
        if (operator.matches("[<>]=?")) {
            Stream.concat(statement.constants(LEFT).stream(), statement.constants(RIGHT).stream())
                    .forEach(ValueType::number);
        }
    }

    private static boolean holds(String left, String operator, String right) {
        return switch (operator) {
            case "contains" -> left.contains(right);
            case "=", "==" -> same(left, right);
            case "!=" -> !same(left, right);
            case "<" -> ValueType.number(left) < ValueType.number(right);
            case "<=" -> ValueType.number(left) <= ValueType.number(right);
            case ">" -> ValueType.number(left) > ValueType.number(right);
            default -> ValueType.number(left) >= ValueType.number(right);
        };
    }

    private static boolean same(String left, String right) {
        return (DECIMAL.matcher(left).matches() && DECIMAL.matcher(right).matches())
                ? new BigDecimal(left).compareTo(new BigDecimal(right)) == 0
                : left.equals(right);
    }

    private static boolean sees(Call call) {
        return ActorRegistry.find(call.actor(), call.get(ObjectCommands.OBJECT))
                .flatMap(call.participant()::find)
                .filter(object -> ObjectText.isInABubble(call.participant(), object))
                .filter(FindCommand.described(call))
                .isPresent();
    }

    private static CompletableFuture<?> branch(Call call, boolean holds) {
        return call.task.run(holds != call.has(NOT) ? call.statement.body() : call.statement.otherwise());
    }

    private static CompletableFuture<?> trial(Call call, boolean onSuccess) {
        List<Statement> body = call.statement.body();
        return call.task
                .runGuarded(body.subList(0, 1), true)
                .thenCompose(failure -> call.task.withLocal(
                        ERROR,
                        failure.orElse(""),
                        () -> call.task.run(
                                failure.isEmpty() == onSuccess
                                        ? body.subList(1, body.size())
                                        : call.statement.otherwise())));
    }

    private static CompletableFuture<?> choose(Call call) {
        List<Statement> choices = call.statement.body();
        double[] upTo = new double[choices.size()];
        double total = 0;
        for (int i = 0; i < upTo.length; i++) {
            total += call.nested(choices.get(i)).get(SHARE);
            upTo[i] = total;
        }
        if (total == 0) {
            throw new BadInputException("every weight is 0");
        }
        double drawn = call.session.random.nextDouble(total);
        int chosen = 0;
        while (upTo[chosen] <= drawn) {
            chosen++;
        }
        return call.task.run(List.of(choices.get(chosen)));
    }
}
