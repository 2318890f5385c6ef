package dev.vwip.script;

import static dev.vwip.script.Param.argument;
import static dev.vwip.script.Param.option;

import dev.vwip.io.BadInputException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The commands that steer a script. */
final class FlowCommands {
    private static final int MAX_VARIABLES = 256;
    private static final Duration SHORTEST_PERIOD = Duration.ofMillis(1);

    private static final Param<String> VARIABLE = argument(Kind.VARIABLE);
    private static final Param<String> EQUALS = argument(new Kind<>("=", String.class, FlowCommands::equalsSign));
    private static final Param<String> VALUE = argument(Kind.text("VALUE"));
    private static final Param<String> TEXT = argument(Kind.TEXT).optional().repeated();
    private static final Param<Long> NUMBER = argument(Kind.COUNT);
    private static final Param<Long> ANY_NUMBER = NUMBER.optional();
    private static final Param<Duration> PERIOD = argument(Kind.TIME);
    private static final Param<Duration> TIME = PERIOD.optional();
    private static final Param<Long> TIMES = option("--times", Kind.COUNT, "stop after this many rounds");
    private static final Param<Duration> FOR = option("--for", Kind.TIME, "start no round after this long");
    private static final Param<String> COUNTER =
            option("--counter", Kind.VARIABLE, "the variable that counts rounds from 1; i by default");
    private static final Param<String> WITH = option("--with", Kind.TEXT, "what the message must contain");

    static final List<Command> ALL = List.of(
            Command.instant(
                    "let",
                    "Set a variable.",
                    "let x = $(random(-10, 10))",
                    call -> assign(call, call.get(VARIABLE), call.get(VALUE)),
                    VARIABLE,
                    EQUALS,
                    VALUE),
            Command.instant(
                    "seed",
                    "Start the random values again from a seed.",
                    "seed 42",
                    call -> call.session.random = new SplittableRandom(call.get(NUMBER)),
                    NUMBER),
            Command.instant("echo", "Print text.", "echo \"I am $me\"", call -> call.print(call.text(TEXT)), TEXT),
            Command.of(
                    "wait",
                    "Wait for a time or, with none, for the background jobs.",
                    "wait 200ms",
                    FlowCommands::pause,
                    TIME),
            Command.of(
                            "repeat",
                            "Run a command or a block N times, or until stopped.",
                            "repeat 3 inject box$i --at $i,0,0",
                            call -> rounds(call, call.find(ANY_NUMBER), Duration.ZERO),
                            ANY_NUMBER,
                            FOR,
                            COUNTER)
                    .with(Command.Body.REQUIRED),
            Command.of(
                            "every",
                            "Run a command or a block now, and again at a steady rate.",
                            "every 2s --times 5 say \"tick $i\"",
                            call -> rounds(call, call.find(TIMES), period(call.get(PERIOD))),
                            PERIOD,
                            TIMES,
                            FOR,
                            COUNTER)
                    .with(Command.Body.REQUIRED)
                    .checking(statement -> statement.constants(PERIOD).forEach(FlowCommands::period)),
            Command.of(
                            "try",
                            "Run a command or a block, and go on if it fails.",
                            "try eject crate",
                            FlowCommands::attempt)
                    .with(Command.Body.REQUIRED),
            Command.of(
                            "fails",
                            "Run a command or a block that must fail.",
                            "fails --with unauthorized as bob eject crate",
                            FlowCommands::fails,
                            WITH)
                    .with(Command.Body.REQUIRED),
            Expectation.COMMAND);

    private FlowCommands() {}

    private static String equalsSign(String text) {
        if (!text.equals("=")) {
            throw new BadInputException("write let VARIABLE = VALUE");
        }
        return text;
    }

    private static Duration period(Duration period) {
        if (period.compareTo(SHORTEST_PERIOD) < 0) {
            throw new BadInputException("every needs a time of 1ms or more");
        }
        return period;
    }

    static void assign(Call call, String name, String value) {
        Map<String, String> variables = call.session.variables;
        if (variables.size() >= MAX_VARIABLES && !variables.containsKey(name)) {
            throw new BadInputException("there may be " + MAX_VARIABLES + " variables at most");
        }
        (call.task.counters.containsKey(name) ? call.task.counters : variables).put(name, value);
    }

    private static CompletableFuture<?> pause(Call call) {
        Task task = call.task;
        Optional<Duration> time = call.find(TIME);
        if (time.isPresent()) {
            return task.sleepUntil(task.dueNanos + time.get().toNanos());
        }
        CompletableFuture<?>[] others = call.session.jobs.all().stream()
                .map(Jobs.Job::done)
                .filter(job -> job != task.outcome)
                .toArray(CompletableFuture<?>[]::new);
        return task.await(CompletableFuture.allOf(others).exceptionally(reportedByTheJob -> null));
    }

    private static CompletableFuture<?> rounds(Call call, Optional<Long> count, Duration period) {
        return new Rounds(call, call.find(COUNTER).orElse("i"), count.orElse(Long.MAX_VALUE), period, call.find(FOR))
                .start();
    }

    /** The message with which the body failed, if it did. */
    private static CompletableFuture<Optional<String>> failureOfBody(Call call) {
        call.task.guarded++;
        return call.runBody().handle((done, thrown) -> {
            call.task.guarded--;
            if (thrown != null && !(Futures.cause(thrown) instanceof BadInputException)) {
                throw new CompletionException(Futures.cause(thrown));
            }
            return Optional.ofNullable(thrown).map(Futures::cause).map(Place::reason);
        });
    }

    private static CompletableFuture<?> attempt(Call call) {
        return failureOfBody(call).thenAccept(failure -> failure.ifPresent(reason -> call.print("failed: " + reason)));
    }

    private static CompletableFuture<?> fails(Call call) {
        String wanted = call.find(WITH).orElse("");
        return failureOfBody(call).thenAccept(failure -> {
            String reason = failure.orElseThrow(() -> new BadInputException("expected a failure, but there was none"));
            if (!reason.contains(wanted)) {
                throw new BadInputException("expected a failure with '" + wanted + "', but it was: " + reason);
            }
            call.print("failed as expected: " + reason);
        });
    }
}
